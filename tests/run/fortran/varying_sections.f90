! Temporaries whose size differs from one iteration to the next, and the default values of an intent(out) argument.
! options: -ffree-line-length-none
module column_cases
  implicit none
  type tally
    integer :: count = 10, total = 0
  end type
contains
  subroutine count_up(n, values, result)
    !$acc routine seq
    integer, intent(in) :: n, values(n)
    type(tally), intent(out) :: result
    result%count = result%count + n
    result%total = result%total + sum(values)
  end subroutine

  pure integer function weighted(values)
    !$acc routine seq
    integer, intent(in) :: values(:, :)
    weighted = sum(values(1, :)) + 3 * sum(values(:, 1))
  end function
end module

program varying_sections
  use column_cases
  implicit none
  integer, allocatable :: got(:, :), want(:, :), block(:, :)
  type(tally) :: got_tallies(6), want_tallies(6)
  integer :: i
  allocate (got(6, 8), want(6, 8), block(6, 8))
  got = reshape([(mod(i * 37, 101) - 50, i=1, 48)], [6, 8])
  want = got
  block = got
  got_tallies = tally(1, 1)
  !$acc parallel loop
  do i = 1, 6
    got(i, i + 1:) = got(i, i:7)
    where (got(i, :i) > 0)
      got(i, :i) = 1
    elsewhere
      got(i, :i) = weighted(block(:i, i:) * 2)
    end where
    call count_up(i, got(i, 2:i + 1), got_tallies(i))
  end do
  do i = 1, 6
    want(i, i + 1:) = want(i, i:7)
    want(i, :i) = merge(1, weighted(block(:i, i:) * 2), want(i, :i) > 0)
    call count_up(i, want(i, 2:i + 1), want_tallies(i))
  end do
  if (any(got /= want)) error stop 'the values differ'
  if (any(got_tallies%count /= want_tallies%count .or. got_tallies%total /= want_tallies%total)) error stop 'the tallies differ'
end program
