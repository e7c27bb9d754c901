! Short character values: padding, comparison, substrings and concatenation.
! refused-by-mncore: cannot scatter stores
include 'parts/checks.inc'

program characters
    use checks
    implicit none
    character(4), parameter :: names(3) = ['wall', 'in  ', 'out ']
    character(6) :: labels(9)
    character(8) :: scheme
    integer :: codes(9), i

    scheme = 'upwind'
    !$acc parallel loop copyout(labels, codes)
    do i = 1, 9
        labels(i) = names(mod(i, 3) + 1)
        codes(i) = len_trim(labels(i)) + 10 * len(scheme)
        if (labels(i) == 'in') codes(i) = -1
        if (scheme /= 'upwind' .or. labels(i) > 'w') codes(i) = ichar(labels(i)(2:2))
        labels(i)(5:) = achar(iachar('0') + i) // "'"
    end do
    call check(all(codes == [([-1, 83, ichar('a')], i=1, 3)]), 'lengths and comparisons')
    call check(labels(1) == "in  1'" .and. labels(9) == "wall9'", 'substrings')
end program
