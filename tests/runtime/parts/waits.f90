! Each case says after "calls:" what the stand-in for the CUDA driver and the case itself print.
module kernels
  use iso_c_binding
  implicit none
  real(8) :: a(64)
  !$acc declare create(a)
  interface
    integer(c_int) function puts(text) bind(c)
      import
      character(kind=c_char) :: text(*)
    end function
  end interface
  type guard
    integer :: unused = 0
  contains
    final :: tell_at_end
  end type
contains
  subroutine say(text)
    character(*) :: text
    if (puts(text // c_null_char) < 0) stop 1
  end subroutine

  subroutine tell_at_end(self)
    type(guard) :: self
    if (self%unused == 0) call say('tell')
  end subroutine

  subroutine region(value)
    real(8), intent(in) :: value
    integer :: i
    !$acc parallel loop
    do i = 1, size(a)
      a(i) = a(i) + value
    end do
  end subroutine

  subroutine two_regions(leaves_early)
    logical :: leaves_early
    call region(1d0)
    if (leaves_early) return
    call region(2d0)
  end subroutine
end module

! calls: launch launch launch launch wait
subroutine through_helpers
  use kernels
  real(8) :: twice, x
  twice(x) = 2 * x
  call region(twice(half(exp(1d0))))
  call two_regions(.false.); call two_regions(.true.)
contains
  real(8) function half(y)
    real(8) :: y
    half = abs(y) / 2
  end function
end subroutine

! calls: launch wait launch launch wait tell launch wait
subroutine early_return
  use kernels
  procedure(two_regions), pointer :: unknown
  integer :: step
  unknown => two_regions
  call unknown(.true.)
  do step = 1, 3
    call region(1d0)
    if (mod(step, 2) == 0) call say('tell')
  end do
end subroutine

! calls: launch wait launch wait launch launch wait
subroutine clock_and_volatile
  use kernels
  integer :: ticks
  integer, volatile :: flag
  call region(1d0)
  call system_clock(ticks)
  call region(1d0)
  flag = ticks
  call two_regions(.false.)
end subroutine

! calls: launch wait tell launch wait tell
subroutine labels
  use kernels
  integer :: k
  do 20 k = 1, 2
    call region(1d0)
    if (k == 1) goto 10
    if (k == 3) return
10  call say('tell')
20 continue
end subroutine

! calls: launch wait launch wait tell
subroutine finaliser
  use kernels
  type(guard) :: local
  call region(real(local%unused, 8))
  call region(1d0)
end subroutine

! calls: launch launch wait tell launch wait
subroutine constructs
  use kernels
  integer :: i, k
  !$acc data present(a)
  do k = 1, 4
    select case (k)
    case (3)
      block
        character(4) :: word
        word = 'tell'
        call say(word)
      end block
    case default
      !$acc parallel loop
      do i = 1, 64
        a(i) = k
      end do
    end select
  end do
  !$acc end data
end subroutine

program waits
  use kernels
  external through_helpers, early_return, clock_and_volatile, labels, finaliser, constructs
  call region(0d0)
  call run(through_helpers)
  call run(early_return)
  call run(clock_and_volatile)
  call run(labels)
  call run(finaliser)
  call run(constructs)
  call say('end')
contains
  subroutine run(example)
    external example
    call say('calls:')
    call example
  end subroutine
end program
