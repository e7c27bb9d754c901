! The elements on a device would not follow the storage.
! options: -fxmp
subroutine hand_on(given)
    implicit none
    real :: given(8), plain(8)
    real, allocatable :: x(:), y(:), other(:)
    !$xmp nodes p(*)
    !$xmp gpunodes g(1) on p
    !$xmp template t(8)
    !$xmp distribute t(block) onto p
    !$xmp gpudata t(auto)
    !$xmp align (i) with t(i) :: x, y
    !$xmp align given(i) with t(i) ! expect-error: the argument 'given' cannot be aligned with it
    allocate (x(8))
    x = plain ! expect-error: part of 'x' is on a device
    call move_alloc(x, other) ! expect-error: part of 'x' is on a device
    if (allocated(y)) deallocate (y)
end subroutine
