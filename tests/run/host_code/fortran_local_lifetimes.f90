! A device copy ends with the local variable that it is of, so a later call does not find stale data at the address.
program local_lifetimes
  implicit none
  integer :: round
  do round = 1, 3
    call leaves_sections(round)
    call leaves_by_routine(round)
    call keeps_saved(round)
  end do
contains
  recursive subroutine leaves_sections(round)
    integer, intent(in) :: round
    integer :: numbers(100), total
    numbers = round
    !$acc enter data copyin(numbers(1:10), numbers(51:60))
    !$acc serial present(numbers(51:60)) copyout(total)
    total = numbers(55)
    !$acc end serial
    if (total /= round) error stop 1
    if (round == 1) return
    numbers = 0
  end subroutine

  recursive subroutine leaves_by_routine(round)
    use openacc
    integer, intent(in) :: round
    integer :: numbers(100), total
    numbers = 10 * round
    call acc_copyin(numbers)
    !$acc serial present(numbers) copyout(total)
    total = numbers(55)
    !$acc end serial
    if (total /= 10 * round) error stop 2
  end subroutine

  subroutine keeps_saved(round)
    integer, intent(in) :: round
    integer :: calls(1), total
    save
    if (round == 1) then
      calls = 0
      !$acc enter data copyin(calls)
    end if
    !$acc serial present(calls) copyout(total)
    calls(1) = calls(1) + 1
    total = calls(1)
    !$acc end serial
    if (total /= round) error stop 3
  end subroutine
end program
