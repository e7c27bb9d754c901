! The time steps of ../nbody.c in Fortran. The set-up and the checks are those of the C program.
!     nbody [BODIES [STEPS]]
! with: nbody_main.c
include 'harness.inc'

module nbody_steps
    use, intrinsic :: iso_c_binding, only: c_double, c_int
    use harness, only: wall_seconds
    implicit none
contains
    real(c_double) function timed_steps(n, mass, x, y, z, vx, vy, vz, steps, time_step, softening) &
        bind(c) result(seconds)
        integer(c_int), value :: n, steps
        real(c_double), value :: time_step, softening
        real(c_double), intent(in) :: mass(n)
        real(c_double), intent(inout) :: x(n), y(n), z(n), vx(n), vy(n), vz(n)
        real(c_double) :: start, ax, ay, az, dx, dy, dz, inverse, strength
        integer :: step, i, j
        !$acc data copyin(mass) copy(x, y, z, vx, vy, vz)
        start = wall_seconds()
        do step = 1, steps
            !$acc parallel loop
            do i = 1, n
                ax = 0
                ay = 0
                az = 0
                !$acc loop reduction(+:ax, ay, az)
                do j = 1, n
                    dx = x(j) - x(i)
                    dy = y(j) - y(i)
                    dz = z(j) - z(i)
                    inverse = 1 / sqrt(softening + dx * dx + dy * dy + dz * dz)
                    strength = mass(j) * inverse * inverse * inverse
                    ax = ax + strength * dx
                    ay = ay + strength * dy
                    az = az + strength * dz
                end do
                vx(i) = vx(i) + time_step * ax
                vy(i) = vy(i) + time_step * ay
                vz(i) = vz(i) + time_step * az
            end do
            !$acc parallel loop
            do i = 1, n
                x(i) = x(i) + time_step * vx(i)
                y(i) = y(i) + time_step * vy(i)
                z(i) = z(i) + time_step * vz(i)
            end do
        end do
        seconds = wall_seconds() - start
        !$acc end data
    end function
end module
