! Runs himeno.cu on the problem of ../fortran/himeno.f90.
include '../fortran/harness.inc'
include '../fortran/himeno_problem.inc'

module himeno_sweeps
    use poisson
    implicit none
contains
    real(real64) function timed_sweeps(sweeps, residual) result(seconds)
        integer, intent(in) :: sweeps
        real(real64), intent(out) :: residual
        interface
            real(c_double) function native_sweeps(ni, nj, nk, a, b, c, source, inside, p, omega, sweeps, residual) &
                bind(c)
                use, intrinsic :: iso_c_binding, only: c_double, c_float, c_int
                integer(c_int), value :: ni, nj, nk, sweeps
                real(c_float), intent(in) :: a(*), b(*), c(*), source(*), inside(*)
                real(c_float), intent(inout) :: p(*)
                real(c_float), value :: omega
                real(c_double), intent(out) :: residual
            end function
        end interface
        seconds = native_sweeps(ni, nj, nk, a, b, c, source, inside, p, omega, sweeps, residual)
    end function
end module

program himeno
    use himeno_sweeps
    implicit none
    call himeno_main(timed_sweeps)
end program
