! What translated Fortran calls. Objects that users keep depend on every line here: add to it, never change it. The
! module holds only interfaces, so it has no object code, and callers may be compiled with -std=f95.
! A new name also goes into the list in translator/host/rewrite_fortran.c.
!
! A directive is built up by several calls, and then executed. The constants are those of accc_abi.h and
! accc_fortran_abi.h. Each thread has a stack of directives, so a clause may call a function that has directives too.
!
!     !$acc data copy(a(2:n)) async(q)    =>    call accc_f_begin('x.f90', 12_4)
!                                               call accc_f_number(ACCC_F_ASYNC, q)
!                                               call accc_f_item('a(2:n)', ACCC_COPY, 0_4, a(2:n))
!                                               call accc_f_execute(ACCC_F_DATA_BEGIN)
!     !$acc end data                      =>    call accc_f_execute(ACCC_F_DATA_END)
!
! A data region stays on the stack from its begin to its end. Where its `if` is false, it is begun with no items.
!
! `x` is a variable, an element or a section. If it is left out, what accc_f_operand_at gave just before takes its place.
! If there is neither, or it is absent or not allocated, it is null: an item does nothing, and a value is 0.
! A `type(*)` number is an integer of any kind.
module accc_abi_1
  implicit none

  interface
    subroutine accc_f_begin(file, line) bind(c)
      character(*), intent(in) :: file
      integer(4), value :: line
    end subroutine

    subroutine accc_f_number(role, number) bind(c)
      integer(4), value :: role
      type(*), intent(in) :: number(..)
    end subroutine

    ! The address of the first element of anything, which standard Fortran has no other way to ask for.
    integer(8) function accc_f_address(x)
      class(*), intent(in), target :: x(..)
    end function

    ! The size of an element of its dynamic type.
    integer(8) function accc_f_element_bytes(x)
      class(*), intent(in), target :: x(..)
    end function

    ! For a type with bound procedures, which cannot be passed as `x`. `extents` is left out for a scalar. `strides`
    ! count bytes, and are left out for a contiguous array.
    subroutine accc_f_operand_at(address, element_bytes, extents, strides) bind(c)
      type(*), intent(in) :: address(..), element_bytes(..)
      type(*), intent(in), optional :: extents(..), strides(..)
    end subroutine

    ! The next item is, or is a section of, the pointer or allocatable component that lies `offset` bytes into `x`, and
    ! takes `bytes` there: 8 for a scalar, else its descriptor. It is attached, and its bounds are copied.
    subroutine accc_f_holder(offset, bytes, x) bind(c)
      integer(4), value :: offset, bytes
      type(*), target, optional :: x(..)
    end subroutine

    ! Items are numbered from 1. A whole assumed-size array stands for whatever is mapped at its address. Attach and
    ! detach use only the holder.
    subroutine accc_f_item(name, action, flags, x) bind(c)
      character(*), intent(in) :: name
      integer(4), value :: action, flags
      type(*), target, optional :: x(..)
    end subroutine

    ! `item` is the number of the item that names the variable, or 0. With ACCC_BY_VALUE, `x` may be an expression and is
    ! copied at once. Otherwise the region gets the address of its first element.
    subroutine accc_f_argument(name, passing, item, x) bind(c)
      character(*), intent(in) :: name
      integer(4), value :: passing, item
      type(*), target, optional :: x(..)
    end subroutine

    ! An argument by value with no name and no item, for which the caller builds no descriptor. `x` is an integer of
    ! kind 8 or more.
    subroutine accc_f_integer(x) bind(c)
      type(*), intent(in) :: x
    end subroutine

    ! The next words of a compute construct's footprint (accc_footprint_abi.h).
    subroutine accc_f_footprint(count, words) bind(c)
      integer(4), value :: count
      integer(8), intent(in) :: words(*)
    end subroutine

    ! The device address of the first element.
    integer(8) function accc_f_use_device(name, flags, x) bind(c)
      character(*), intent(in) :: name
      integer(4), value :: flags
      type(*), target, optional :: x(..)
    end function

    ! `device_type` is for init, shutdown and set, which take a directive of their own for each type that they name.
    subroutine accc_f_execute(what, device_type) bind(c)
      integer(4), value :: what
      character(*), intent(in), optional :: device_type
    end subroutine

    ! As accc_wish, after an accc_f_begin of its own. The words start with the last dimension.
    subroutine accc_f_wish(name, generation, count, words, x) bind(c)
      character(*), intent(in) :: name
      integer(4), value :: generation, count
      integer(8), intent(in) :: words(*)
      type(*), target, optional :: x(..)
    end subroutine

    ! Under -fsanitize=acc, as accc_check_shape. `lower` has the lower bounds of an array.
    subroutine accc_f_shape(name, x, lower) bind(c)
      character(*), intent(in) :: name
      type(*), target :: x(..)
      type(*), intent(in), optional :: lower(..)
    end subroutine

    ! Under -fsanitize=acc: the region's variable of this name is a component of the object at `address`.
    subroutine accc_f_parent(name, address, bytes) bind(c)
      character(*), intent(in) :: name
      integer(8), value :: address, bytes
    end subroutine

    ! Under -fsanitize=acc, as accc_check_stray_loop. Such a loop may stand in a pure procedure. It is imported on its own.
    pure subroutine accc_f_stray_loop(file, line, procedure) bind(c)
      character(*), intent(in) :: file, procedure
      integer(4), value :: line
    end subroutine

    subroutine accc_defer(step) bind(c)
      integer(4), value :: step
    end subroutine

    ! 1 if a name in a device_type clause stands for the current device, else 0.
    integer(4) function accc_f_device_type_is(name) bind(c)
      character(*), intent(in) :: name
    end function

    ! In elements, or 0 if there is no `x`. Dimensions count from 1.
    ! It is an error if the distance is not a whole number of them.
    integer(8) function accc_f_stride(x, dimension) bind(c)
      type(*), intent(in), target, optional :: x(..)
      integer(4), value :: dimension
    end function
  end interface
end module
