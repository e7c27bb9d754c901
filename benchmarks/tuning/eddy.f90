! Smagorinsky's eddy viscosity in a channel, damped towards the walls, and the diffusion of the flow by it.
!     eddy [POINTS_PER_EDGE [STEPS]]
include 'arguments.inc'

module subgrid
    implicit none
    real(8), parameter :: smagorinsky = 0.17d0, molecular = 1d-4
contains
    subroutine eddy_viscosity(n, h, u, v, w, strain, damping, viscosity, mean)
        integer, intent(in) :: n
        real(8), intent(in) :: h
        real(8), intent(in), dimension(0:n + 1, 0:n + 1, 0:n + 1) :: u, v, w
        real(8), intent(inout), dimension(0:n + 1, 0:n + 1, 0:n + 1) :: strain, viscosity
        real(8), intent(out) :: damping(n), mean
        real(8) :: s11, s22, s33, s12, s13, s23
        integer :: i, j, k

        do k = 1, n
            damping(k) = 1 - exp(-min(k - 0.5d0, n + 0.5d0 - k) * h / 0.05d0)
        end do
        do k = 1, n
            do j = 1, n
                do i = 1, n
                    s11 = (u(i + 1, j, k) - u(i - 1, j, k)) / (2 * h)
                    s22 = (v(i, j + 1, k) - v(i, j - 1, k)) / (2 * h)
                    s33 = (w(i, j, k + 1) - w(i, j, k - 1)) / (2 * h)
                    s12 = (u(i, j + 1, k) - u(i, j - 1, k) + v(i + 1, j, k) - v(i - 1, j, k)) / (4 * h)
                    s13 = (u(i, j, k + 1) - u(i, j, k - 1) + w(i + 1, j, k) - w(i - 1, j, k)) / (4 * h)
                    s23 = (v(i, j, k + 1) - v(i, j, k - 1) + w(i, j + 1, k) - w(i, j - 1, k)) / (4 * h)
                    strain(i, j, k) = sqrt(2 * (s11**2 + s22**2 + s33**2) + 4 * (s12**2 + s13**2 + s23**2))
                end do
            end do
        end do
        mean = 0
        do k = 1, n
            do j = 1, n
                do i = 1, n
                    viscosity(i, j, k) = molecular + (smagorinsky * h * damping(k))**2 * strain(i, j, k)
                    mean = mean + viscosity(i, j, k)
                end do
            end do
        end do
        mean = mean / n / n / n
        ! The channel is periodic in x and y, and has walls in z.
        do j = 1, n
            do i = 1, n
                viscosity(i, j, 1) = min(viscosity(i, j, 1), viscosity(i, j, 2))
                viscosity(i, j, n) = min(viscosity(i, j, n), viscosity(i, j, n - 1))
            end do
        end do
        do k = 1, n
            do j = 1, n
                viscosity(0, j, k) = viscosity(n, j, k)
                viscosity(n + 1, j, k) = viscosity(1, j, k)
            end do
        end do
        do k = 1, n
            do i = 0, n + 1
                viscosity(i, 0, k) = viscosity(i, n, k)
                viscosity(i, n + 1, k) = viscosity(i, 1, k)
            end do
        end do
        do j = 0, n + 1
            do i = 0, n + 1
                viscosity(i, j, 0) = molecular
                viscosity(i, j, n + 1) = molecular
            end do
        end do
    end subroutine

    subroutine diffuse(n, ratio, nu, old, new)
        integer, intent(in) :: n
        real(8), intent(in) :: ratio
        real(8), intent(in), dimension(0:n + 1, 0:n + 1, 0:n + 1) :: nu, old
        real(8), intent(inout) :: new(0:n + 1, 0:n + 1, 0:n + 1)
        integer :: i, j, k
        do k = 1, n
            do j = 1, n
                do i = 1, n
                    new(i, j, k) = old(i, j, k) + ratio / 2 * ( &
                          (nu(i + 1, j, k) + nu(i, j, k)) * (old(i + 1, j, k) - old(i, j, k)) &
                        + (nu(i - 1, j, k) + nu(i, j, k)) * (old(i - 1, j, k) - old(i, j, k)) &
                        + (nu(i, j + 1, k) + nu(i, j, k)) * (old(i, j + 1, k) - old(i, j, k)) &
                        + (nu(i, j - 1, k) + nu(i, j, k)) * (old(i, j - 1, k) - old(i, j, k)) &
                        + (nu(i, j, k + 1) + nu(i, j, k)) * (old(i, j, k + 1) - old(i, j, k)) &
                        + (nu(i, j, k - 1) + nu(i, j, k)) * (old(i, j, k - 1) - old(i, j, k)))
                end do
            end do
        end do
    end subroutine
end module

program eddy
    use arguments
    use subgrid
    implicit none
    real(8), parameter :: two_pi = 8 * atan(1d0)
    real(8), allocatable, dimension(:, :, :) :: u, v, w, half_step, strain, viscosity
    real(8), allocatable :: damping(:)
    real(8) :: h, mean
    integer :: n, steps, step, i, j, k

    n = argument(1, 12)
    steps = argument(2, 3)
    h = 1d0 / n
    allocate (u(0:n + 1, 0:n + 1, 0:n + 1), damping(n))
    allocate (v, w, half_step, strain, viscosity, mold=u)
    do k = 0, n + 1
        do j = 0, n + 1
            do i = 0, n + 1
                u(i, j, k) = sin(two_pi * i * h) * cos(two_pi * j * h) * sin(two_pi * k * h)
                v(i, j, k) = -cos(two_pi * i * h) * sin(two_pi * j * h) * sin(two_pi * k * h)
                w(i, j, k) = 0
                half_step(i, j, k) = u(i, j, k)
                strain(i, j, k) = 0
                viscosity(i, j, k) = molecular
            end do
        end do
    end do

    do step = 1, steps
        call eddy_viscosity(n, h, u, v, w, strain, damping, viscosity, mean)
        call diffuse(n, 20d0, viscosity, u, half_step)
        call diffuse(n, 20d0, viscosity, half_step, u)
        if (mod(step, 100) == 0) print '(i6, es16.8)', step, mean
    end do
    print '(a, es16.8)', 'mean viscosity ', mean
    print '(a, es16.8)', 'probe ', u(n / 4, n / 2, n / 4)
end program
