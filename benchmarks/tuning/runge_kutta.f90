! The classical Runge-Kutta method on a chain of damped pendulums, each coupled to its neighbours.
!     runge_kutta [PENDULUMS [STEPS]]
include 'arguments.inc'

module chain
    implicit none
    real(8), parameter :: coupling = 0.5d0, damping = 0.05d0
contains
    ! The columns of a state are the angles and the velocities.
    subroutine slope(n, state, rate)
        integer, intent(in) :: n
        real(8), intent(in) :: state(n, 2)
        real(8), intent(out) :: rate(n, 2)
        integer :: i
        do i = 1, n
            rate(i, 1) = state(i, 2)
            rate(i, 2) = coupling * (state(max(i - 1, 1), 1) - 2 * state(i, 1) + state(min(i + 1, n), 1)) &
                       - sin(state(i, 1)) - damping * state(i, 2)
        end do
    end subroutine

    subroutine advance(n, state, h, rate, trial)
        integer, intent(in) :: n
        real(8), intent(in) :: state(n, 2), h, rate(n, 2)
        real(8), intent(out) :: trial(n, 2)
        integer :: i, m
        do m = 1, 2
            do i = 1, n
                trial(i, m) = state(i, m) + h * rate(i, m)
            end do
        end do
    end subroutine
end module

program runge_kutta
    use arguments
    use chain
    implicit none
    real(8), parameter :: h = 0.01d0
    real(8), allocatable, dimension(:, :) :: state, trial, k1, k2, k3, k4
    real(8) :: energy
    integer :: n, steps, step, i, m

    n = argument(1, 200)
    steps = argument(2, 10)
    allocate (state(n, 2), trial(n, 2), k1(n, 2), k2(n, 2), k3(n, 2), k4(n, 2))
    do i = 1, n
        state(i, 1) = sin(0.05d0 * i)
        state(i, 2) = 0
    end do

    do step = 1, steps
        call slope(n, state, k1)
        call advance(n, state, h / 2, k1, trial)
        call slope(n, trial, k2)
        call advance(n, state, h / 2, k2, trial)
        call slope(n, trial, k3)
        call advance(n, state, h, k3, trial)
        call slope(n, trial, k4)
        do m = 1, 2
            do i = 1, n
                state(i, m) = state(i, m) + h / 6 * (k1(i, m) + 2 * k2(i, m) + 2 * k3(i, m) + k4(i, m))
            end do
        end do
    end do

    energy = 0
    do i = 1, n
        energy = energy + state(i, 2)**2 / 2 + 1 - cos(state(i, 1))
    end do
    print '(a, es16.8)', 'energy per pendulum ', energy / n
    print '(a, es16.8)', 'first angle ', state(1, 1)
end program
