! Fortran 95 that draws no warning, with the directives for which host code is written.
module tables
  implicit none
  private
  public :: scale_by_table
  real :: table(4) = 2.0
  !$acc declare copyin(table)
contains
  subroutine scale_by_table(a, queue, offset)
    real, intent(inout) :: a(:)
    integer, intent(in) :: queue
    real, intent(in), optional :: offset
    real :: work(4), total
    integer :: i
    !$acc declare create(work)
    !$acc init
    total = 0.0
    if (queue < 0) return
    !$acc data copy(a) if(queue > 0)
    !$acc parallel loop reduction(+:total) async(queue) num_gangs(4)
    do i = 1, 4
      work(i) = table(i) * a(i)
      if (present(offset)) work(i) = work(i) + offset
      total = total + work(i)
    end do
    !$acc wait(queue)
    !$acc update self(a(1:2)) if_present
    !$acc end data
    a(1) = a(1) + total
  end subroutine scale_by_table
end module tables
