! The shallow-water equations on a periodic staggered grid, with a tracer. One time step has 35 loops, which allow
! over a billion placements of regions.
!     shallow_water [POINTS_PER_EDGE [STEPS]]
include 'arguments.inc'

module ocean
    implicit none
    real(8), parameter :: dt = 0.05d0, gravity = 1, coriolis = 0.1d0, viscosity = 0.02d0, drag = 0.001d0
    integer :: n
    real(8), allocatable, dimension(:, :) :: depth, u, v, tracer, flux_x, flux_y, carried_x, carried_y
    real(8), allocatable, dimension(:, :) :: vorticity, head, du, dv
    real(8), allocatable :: wind(:), zonal_mean(:), friction(:)
contains
    subroutine time_step(time, mass, energy, fastest, jet)
        real(8), intent(in) :: time
        real(8), intent(out) :: mass, energy, fastest, jet
        integer :: i, j

        do j = 1, n
            wind(j) = 0.001d0 * cos(8 * atan(1d0) * j / n) * min(time, 1d0)
        end do
        do j = 0, n
            do i = 0, n
                flux_x(i, j) = (depth(i, j) + depth(i + 1, j)) / 2 * u(i, j)
            end do
        end do
        do j = 0, n
            do i = 0, n
                flux_y(i, j) = (depth(i, j) + depth(i, j + 1)) / 2 * v(i, j)
            end do
        end do
        do j = 0, n
            do i = 0, n
                carried_x(i, j) = flux_x(i, j) * merge(tracer(i, j), tracer(i + 1, j), flux_x(i, j) > 0)
                carried_y(i, j) = flux_y(i, j) * merge(tracer(i, j), tracer(i, j + 1), flux_y(i, j) > 0)
            end do
        end do
        do j = 1, n
            do i = 1, n
                tracer(i, j) = tracer(i, j) * depth(i, j) &
                             - dt * (carried_x(i, j) - carried_x(i - 1, j) + carried_y(i, j) - carried_y(i, j - 1))
            end do
        end do
        do j = 1, n
            do i = 1, n
                depth(i, j) = depth(i, j) - dt * (flux_x(i, j) - flux_x(i - 1, j) + flux_y(i, j) - flux_y(i, j - 1))
                tracer(i, j) = tracer(i, j) / depth(i, j)
            end do
        end do
        do j = 1, n
            depth(0, j) = depth(n, j)
            depth(n + 1, j) = depth(1, j)
        end do
        do i = 0, n + 1
            depth(i, 0) = depth(i, n)
            depth(i, n + 1) = depth(i, 1)
        end do
        do j = 1, n
            tracer(0, j) = tracer(n, j)
            tracer(n + 1, j) = tracer(1, j)
        end do
        do i = 0, n + 1
            tracer(i, 0) = tracer(i, n)
            tracer(i, n + 1) = tracer(i, 1)
        end do

        do j = 0, n
            do i = 0, n
                vorticity(i, j) = coriolis + v(i + 1, j) - v(i, j) - u(i, j + 1) + u(i, j)
            end do
        end do
        do j = 1, n + 1
            do i = 1, n + 1
                head(i, j) = gravity * depth(i, j) + (u(i, j)**2 + u(i - 1, j)**2 + v(i, j)**2 + v(i, j - 1)**2) / 4
            end do
        end do
        do j = 1, n
            do i = 1, n
                du(i, j) = (vorticity(i, j) * (v(i, j) + v(i + 1, j)) &
                          + vorticity(i, j - 1) * (v(i, j - 1) + v(i + 1, j - 1))) / 4 - head(i + 1, j) + head(i, j) &
                         + viscosity * (u(i + 1, j) + u(i - 1, j) + u(i, j + 1) + u(i, j - 1) - 4 * u(i, j))
            end do
        end do
        do j = 1, n
            do i = 1, n
                dv(i, j) = -(vorticity(i, j) * (u(i, j) + u(i, j + 1)) &
                           + vorticity(i - 1, j) * (u(i - 1, j) + u(i - 1, j + 1))) / 4 - head(i, j + 1) + head(i, j) &
                         + viscosity * (v(i + 1, j) + v(i - 1, j) + v(i, j + 1) + v(i, j - 1) - 4 * v(i, j))
            end do
        end do
        do j = 1, n
            zonal_mean(j) = 0
            do i = 1, n
                zonal_mean(j) = zonal_mean(j) + u(i, j) / n
            end do
        end do
        do j = 1, n
            friction(j) = drag * zonal_mean(j) * abs(zonal_mean(j))
        end do
        do j = 1, n
            do i = 1, n
                u(i, j) = u(i, j) + dt * (du(i, j) + (wind(j) - friction(j)) / depth(i, j))
                v(i, j) = v(i, j) + dt * dv(i, j)
            end do
        end do
        do j = 1, n
            u(0, j) = u(n, j)
            u(n + 1, j) = u(1, j)
        end do
        do i = 0, n + 1
            u(i, 0) = u(i, n)
            u(i, n + 1) = u(i, 1)
        end do
        do j = 1, n
            v(0, j) = v(n, j)
            v(n + 1, j) = v(1, j)
        end do
        do i = 0, n + 1
            v(i, 0) = v(i, n)
            v(i, n + 1) = v(i, 1)
        end do

        mass = 0
        energy = 0
        fastest = 0
        do j = 1, n
            do i = 1, n
                mass = mass + depth(i, j) * tracer(i, j)
                energy = energy + depth(i, j) * (u(i, j)**2 + v(i, j)**2 + gravity * depth(i, j)) / 2
                fastest = max(fastest, abs(u(i, j)), abs(v(i, j)))
            end do
        end do
        jet = 0
        do j = 1, n
            jet = max(jet, zonal_mean(j))
        end do
    end subroutine
end module

program shallow_water
    use arguments
    use ocean
    implicit none
    real(8) :: mass, energy, fastest, jet, distance
    integer :: steps, step, i, j

    n = argument(1, 24)
    steps = argument(2, 4)
    allocate (depth(0:n + 1, 0:n + 1), source=0d0)
    allocate (wind(n), zonal_mean(n), friction(n))
    allocate (u, v, tracer, flux_x, flux_y, carried_x, carried_y, vorticity, head, du, dv, source=depth)
    do j = 0, n + 1
        do i = 0, n + 1
            distance = hypot(real(i, 8) / n - 0.5d0, real(j, 8) / n - 0.5d0)
            depth(i, j) = 1 + 0.1d0 * exp(-100 * distance**2)
            tracer(i, j) = exp(-80 * distance**2)
        end do
    end do
    do step = 1, steps
        call time_step(step * dt, mass, energy, fastest, jet)
    end do
    print '(a, 2es16.8)', 'tracer and energy ', mass / n / n, energy / n / n
    print '(a, 2es16.8)', 'fastest point and latitude ', fastest, jet
end program
