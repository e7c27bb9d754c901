! Races and overruns that are certain, and code like them that has none.
subroutine mistakes(n, a, b, grid, strided)
  implicit none
  integer :: n, i, j
  real(8) :: a(0:n + 1), b(*), grid(n, n), strided(:, :), work(4), table(-2:7)
  !$acc parallel loop ! expect-note: make the loop 'seq'
  do i = 1, n
    a(i) = a(i - 1) + b(i) ! expect-warning: race on 'a': the element that is read here is written at line 8, 1 iteration earlier in 'i'
  end do
  !$acc parallel loop ! expect-note: make the loop 'seq'
  do j = 1, n - 1
    do i = 1, n
      strided(i, j) = strided(i, j + 1) ! expect-warning: 1 iteration later in 'j'
    end do
  end do
  !$acc parallel loop ! expect-note: add a 'private' clause
  do i = 1, n
    work(1) = b(i) ! expect-warning: race on 'work': every iteration in 'i' writes the same element
    a(i) = work(1)
  end do
  !$acc parallel loop ! expect-note: add a 'reduction' clause
  do i = 1, n
    b(1) = b(1) + 1 ! expect-warning: updates the same element
  end do
  !$acc data copyin(a(1:n)) copyout(b(1:n)) ! expect-note: widen the section
  do j = 1, 3
    !$acc parallel loop
    do i = 1, n
      b(i) = a(i + 1) ! expect-warning: this reads 1 past the end of the section 'a(1:n)'
    end do
  end do
  !$acc end data
  !$acc parallel loop copy(strided(:, 2:n)) ! expect-note: widen the section
  do j = 1, n
    strided(1, j) = 0 ! expect-warning: this writes 1 before the start of the section 'strided(:, 2:n)' in one dimension
  end do
  !$acc parallel loop copy(grid(:, 1:n - 1)) ! expect-note: widen the section
  do j = 1, n
    grid(1, j) = 0 ! expect-warning: 1 past the end
  end do
  !$acc parallel loop
  do i = -2, 8
    table(i + n - n) = 0 ! expect-warning: this writes 1 past the end of 'table'
  end do
end subroutine

subroutine partial_result(n, a, mean)
  implicit none
  integer :: n, i
  real(8) :: a(n), total, mean
  total = 0
  !$acc parallel copyout(mean)
  !$acc loop gang reduction(+:total) ! expect-note: end it after the loop
  do i = 1, n
    total = total + a(i)
  end do
  mean = total / n ! expect-warning: each gang has only its own share of 'total' here
  !$acc end parallel
end subroutine

subroutine no_mistakes(n, a, grid)
  implicit none
  integer :: n, i, j
  real(8) :: a(0:n + 1), grid(n, n), work(4)
  !$acc parallel loop copy(grid(:, 1:n)) private(work)
  do j = 1, n
    work = j
    do i = 2, n
      grid(i, j) = grid(i - 1, j) + work(1)
    end do
  end do
  !$acc kernels copy(a(0:n))
  a(1:n) = a(0:n - 1)
  !$acc end kernels
  !$acc data copy(a(1:n))
  call shrink(n)
  !$acc parallel loop
  do i = 1, n + 1
    a(i) = 0
  end do
  !$acc end data
end subroutine
