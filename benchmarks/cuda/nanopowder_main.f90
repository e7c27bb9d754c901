! Runs nanopowder.cu on the problem of ../fortran/nanopowder.f90.
include '../fortran/harness.inc'
include '../fortran/nanopowder_problem.inc'

module nanopowder_rates
    use, intrinsic :: iso_c_binding, only: c_bool, c_double, c_int, c_ptr
    use powder
    implicit none
    type(c_ptr) :: solver

    interface
        type(c_ptr) function native_open(fractions, nodes, volume, fraction) bind(c)
            import :: c_double, c_int, c_ptr
            integer(c_int), value :: fractions, nodes
            real(c_double), intent(in) :: volume(*), fraction(*)
        end function

        subroutine native_update_rates(solver, radius, mobility, density, rate, refill_on_device) bind(c)
            import :: c_bool, c_double, c_ptr
            type(c_ptr), value :: solver
            real(c_double), intent(in) :: radius(*), mobility(*), density(*)
            real(c_double), intent(out) :: rate(*)
            logical(c_bool), value :: refill_on_device
        end subroutine

        subroutine native_close(solver) bind(c)
            import :: c_ptr
            type(c_ptr), value :: solver
        end subroutine
    end interface
contains
    subroutine update_rates(temperature, refill_on_device)
        real(real64), intent(in) :: temperature
        logical, intent(in) :: refill_on_device
        real(real64) :: radius(0:nnode), mobility(0:nnode, nfrac)
        call describe_particles(temperature, radius, mobility)
        call native_update_rates(solver, radius, mobility, density, rate, logical(refill_on_device, c_bool))
    end subroutine

    real(real64) function simulate(steps, refill_on_device) result(seconds)
        integer, intent(in) :: steps
        logical, intent(in) :: refill_on_device
        solver = native_open(nfrac, nnode, volume, fraction)
        seconds = time_steps(update_rates, steps, refill_on_device)
        call native_close(solver)
    end function
end module

program nanopowder
    use nanopowder_rates
    implicit none
    call nanopowder_main(simulate)
end program
