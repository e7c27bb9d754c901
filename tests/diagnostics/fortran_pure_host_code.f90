! Host code that must be pure cannot call the runtime.
pure subroutine clear(a)
  real, intent(out) :: a(4)
  !$acc kernels ! expect-error: 'kernels' cannot appear in a pure procedure
  a = 0
  !$acc end kernels
end subroutine

impure elemental subroutine fetch(x)
  real, intent(inout) :: x
  !$acc update self(x)
end subroutine

subroutine send(a)
  real :: a(4)
  do concurrent(i=1:4)
    !$acc update device(a(i)) ! expect-error: 'update' cannot appear in a do concurrent loop
  end do
  !$acc update device(a)
end subroutine
