! Regions with no data clause. A `moves` comment has the bytes that each array takes in and out.
module sections
  implicit none
  real(8) :: large(50, 1000) = 1
contains
  subroutine show(values)
    real(8), intent(in) :: values(:)
    integer :: i
    print '(f0.1)', sum(values * [(i, i = 1, size(values))])
  end subroutine

  subroutine assumed_size(a, b, n, m, step)
    integer, intent(in) :: n, m, step
    real(8) :: a(n, *), b(0:*)
    integer :: i, j
    !$acc parallel loop collapse(2) ! moves: a 96 0, b 0 96
    do j = 2, m + 1
      do i = 1, n
        b((j - 2) * n + i - 1) = a(i, j)
      end do
    end do
    !$acc kernels ! moves: a 32 0, b 56 56
    do i = 9, 1, step
      b(i) = sum(a(:, 3))
    end do
    !$acc end kernels
    !$acc kernels ! moves: b 32 32
    b(1:n) = b(0:n - 1)
    !$acc end kernels
    !$acc parallel loop
    do i = 1, n - 4
      b(i) = a(i, 1000)
    end do
  end subroutine

  subroutine known_shapes(c, strided, n)
    integer, intent(in) :: n
    real(8) :: c(:, :), strided(:)
    real(8), allocatable :: work(:)
    integer :: i
    allocate(work(-5:100))
    work = 2
    !$acc kernels ! moves: c 32 0, large 0 800, work 0 32
    work(1:n) = c(:, 2)
    large(:, 3:4) = sum(work(1:n))
    !$acc end kernels
    call show(work)
    call show(reshape(large(:, 2:5), [200]))
    !$acc parallel loop ! moves: strided 48 48, work 24 24
    do i = 1, n
      if (i == 1) cycle
      work(i) = 7
      strided(i) = 8
    end do
    call show(work)
  end subroutine
end module

program main
  use sections
  implicit none
  real(8) :: a(4, 6), b(12)
  integer :: i
  a = reshape([(i, i = 1, 24)], [4, 6])
  b = 0
  call assumed_size(a, b, 4, 3, -3)
  call show(b)
  call known_shapes(a, b(::2), 4)
  call show(b)
end program
