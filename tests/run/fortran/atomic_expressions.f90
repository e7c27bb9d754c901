! The location and the operand of an atomic update may be any expressions, also ones that take statements to compute.
! refused-by-mncore: no atomic operations
include 'parts/checks.inc'

program atomic_expressions
    use checks
    implicit none
    integer, parameter :: n = 100
    integer :: counts(4), most(4, 4), places(n), powers, i
    real(dp) :: values(n), total

    counts = 0
    most = 0
    places = 2
    powers = 0
    values = 1.5_dp
    total = 0
    !$acc parallel loop copy(powers, total)
    do i = 1, n
        !$acc atomic
        counts(bin_of(i)) = counts(bin_of(i)) + 1
        !$acc atomic
        counts(min(4, max(1, floor(values(i))))) = counts(min(4, max(1, floor(values(i))))) + 1
        !$acc atomic
        most(places(i), places(i)) = max(most(places(i), places(i)), i * places(i) + 3, 4)
        !$acc atomic
        total = total + (values(i) + values(n + 1 - i))**2 + sum(values(1:2))
        !$acc atomic
        powers = powers + 3**places(i)
    end do
    call check(all(counts == [n + 25, 25, 25, 25]), 'computed subscripts')
    call check(most(2, 2) == 2 * n + 3, 'a maximum of three')
    call check(near(12.0_dp * n, total) .and. powers == 9 * n, 'sums and powers as operands')
contains
    pure integer function bin_of(index)
        integer, intent(in) :: index
        bin_of = mod(index, 4) + 1
    end function
end program
