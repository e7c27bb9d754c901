! What translated XcalableMP code calls. Objects and modules that users keep depend on every line here: add to it, never
! change it. accc_xmp_abi.h describes the calls. An object is a word, and null() stands for a list that is null. The
! module has no object code.

! A program may have a variable with the name of an intrinsic function, which generated code then calls by another name.
! gfortran warns of that, so those that are likely to be hidden have stand-ins in the runtime instead.
module accc_xmp_intrinsics
  implicit none
  intrinsic :: allocated, associated, int, lbound, null, present, storage_size, ubound
end module

module accc_xmp_abi_1
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_int64_t, accc_xmp_nul => c_null_char
  use accc_xmp_intrinsics, only: accc_xmp_allocated => allocated, accc_xmp_associated => associated, &
      accc_xmp_int => int, accc_xmp_lbound => lbound, accc_xmp_null => null, accc_xmp_present => present, &
      accc_xmp_storage_size => storage_size, accc_xmp_ubound => ubound
  use xmp_lib, only: accc_xmp_desc => xmp_desc
  implicit none

  interface
    subroutine accc_xmp_at(file, line) bind(c)
      import
      character(kind=c_char), intent(in) :: file(*)
      integer(c_int64_t), value :: line
    end subroutine

    integer(c_int64_t) function accc_xmp_nodes(name, rank, extents, origin, parent, section) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: rank, origin, parent
      integer(c_int64_t), intent(in), optional :: extents(*), section(*)
    end function

    integer(c_int64_t) function accc_xmp_template(name, rank) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: rank
    end function

    subroutine accc_xmp_template_bounds(template, bounds) bind(c)
      import
      integer(c_int64_t), value :: template
      integer(c_int64_t), intent(in), optional :: bounds(*)
    end subroutine

    subroutine accc_xmp_distribute(template, nodes, formats) bind(c)
      import
      integer(c_int64_t), value :: template, nodes
      integer(c_int64_t), intent(in), optional :: formats(*)
    end subroutine

    subroutine accc_xmp_gblock(template, dimension, sizes, bytes, count) bind(c)
      import
      integer(c_int64_t), value :: template, dimension, bytes, count
      type(*), target :: sizes(*)
      !GCC$ attributes no_arg_check :: sizes
    end subroutine

    integer(c_int64_t) function accc_xmp_align(name, template, rank, axes, type, size) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: template, rank, type, size
      integer(c_int64_t), intent(in), optional :: axes(*)
    end function

    subroutine accc_xmp_shadow(array, widths) bind(c)
      import
      integer(c_int64_t), value :: array
      integer(c_int64_t), intent(in), optional :: widths(*)
    end subroutine

    subroutine accc_xmp_shape(array, bounds, layout) bind(c)
      import
      integer(c_int64_t), value :: array
      integer(c_int64_t), intent(in), optional :: bounds(*)
      integer(c_int64_t), intent(inout) :: layout(*)
    end subroutine

    subroutine accc_xmp_bind(array, data) bind(c)
      import
      integer(c_int64_t), value :: array
      type(*), target, optional :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    integer(c_int64_t) function accc_xmp_replicated(name, data, rank, bounds, type, size) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: rank, type, size
      integer(c_int64_t), intent(in), optional :: bounds(*)
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end function

    subroutine accc_xmp_release(object) bind(c)
      import
      integer(c_int64_t), value :: object
    end subroutine

    integer(c_int64_t) function accc_xmp_enter(on, section) bind(c)
      import
      integer(c_int64_t), value :: on
      integer(c_int64_t), intent(in), optional :: section(*)
    end function

    subroutine accc_xmp_leave() bind(c)
    end subroutine

    subroutine accc_xmp_iterate() bind(c)
    end subroutine

    subroutine accc_xmp_narrow(on, dimension, offset, range) bind(c)
      import
      integer(c_int64_t), value :: on, dimension, offset
      integer(c_int64_t), intent(inout) :: range(*)
    end subroutine

    integer(c_int64_t) function accc_xmp_owns(on, dimension, index) bind(c)
      import
      integer(c_int64_t), value :: on, dimension, index
    end function

    subroutine accc_xmp_part(on, dimension, part) bind(c)
      import
      integer(c_int64_t), value :: on, dimension
      integer(c_int64_t), intent(inout) :: part(*)
    end subroutine

    subroutine accc_xmp_conform(length, other) bind(c)
      import
      integer(c_int64_t), value :: length, other
    end subroutine

    subroutine accc_xmp_wait(id) bind(c)
      import
      integer(c_int64_t), value :: id
    end subroutine

    subroutine accc_xmp_barrier(on, section, flags) bind(c)
      import
      integer(c_int64_t), value :: on, flags
      integer(c_int64_t), intent(in), optional :: section(*)
    end subroutine

    subroutine accc_xmp_reflect(array, widths, flags, id) bind(c)
      import
      integer(c_int64_t), value :: array, flags, id
      integer(c_int64_t), intent(in), optional :: widths(*)
    end subroutine

    subroutine accc_xmp_reduce_shadow(array, widths, flags, id) bind(c)
      import
      integer(c_int64_t), value :: array, flags, id
      integer(c_int64_t), intent(in), optional :: widths(*)
    end subroutine

    subroutine accc_xmp_reflect_init(array, widths, flags) bind(c)
      import
      integer(c_int64_t), value :: array, flags
      integer(c_int64_t), intent(in), optional :: widths(*)
    end subroutine

    subroutine accc_xmp_reflect_do(array, flags, id) bind(c)
      import
      integer(c_int64_t), value :: array, flags, id
    end subroutine

    subroutine accc_xmp_reduce(data, count, type, size, operator, on, section, flags, id) bind(c)
      import
      integer(c_int64_t), value :: count, type, size, operator, on, flags, id
      integer(c_int64_t), intent(in), optional :: section(*)
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    subroutine accc_xmp_reduction_begin(data, count, type, size, operator, flags) bind(c)
      import
      integer(c_int64_t), value :: count, type, size, operator, flags
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    subroutine accc_xmp_reduction_place(data, type, size, step) bind(c)
      import
      integer(c_int64_t), value :: type, size, step
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    subroutine accc_xmp_reduction_end(data, on, section) bind(c)
      import
      integer(c_int64_t), value :: on
      integer(c_int64_t), intent(in), optional :: section(*)
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    subroutine accc_xmp_bcast(data, bytes, from, from_section, on, section, flags, id) bind(c)
      import
      integer(c_int64_t), value :: bytes, from, on, flags, id
      integer(c_int64_t), intent(in), optional :: from_section(*), section(*)
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    subroutine accc_xmp_gmove(to, to_section, from, from_section, flags, id) bind(c)
      import
      integer(c_int64_t), value :: to, from, flags, id
      integer(c_int64_t), intent(in), optional :: to_section(*), from_section(*)
    end subroutine

    ! Those of accc_xmp_gpu_abi.h.
    subroutine accc_xmp_gpunodes(nodes, devices) bind(c)
      import
      integer(c_int64_t), value :: nodes, devices
    end subroutine

    subroutine accc_xmp_gpudata(template, dimension, shares, count, bytes) bind(c)
      import
      integer(c_int64_t), value :: template, dimension, count, bytes
      type(*), target :: shares(*)
      !GCC$ attributes no_arg_check :: shares
    end subroutine

    subroutine accc_xmp_gpudata_auto(template, dimension) bind(c)
      import
      integer(c_int64_t), value :: template, dimension
    end subroutine

    subroutine accc_xmp_split_begin(template, offset, first, last, step) bind(c)
      import
      integer(c_int64_t), value :: template, offset, first, last, step
    end subroutine

    subroutine accc_xmp_split_use(array) bind(c)
      import
      integer(c_int64_t), value :: array
    end subroutine

    subroutine accc_xmp_split_reduce(data, count, type, size, operator) bind(c)
      import
      integer(c_int64_t), value :: count, type, size, operator
      type(*), target :: data(*)
      !GCC$ attributes no_arg_check :: data
    end subroutine

    integer(c_int64_t) function accc_xmp_split_next(ends) bind(c)
      import
      integer(c_int64_t), intent(inout) :: ends(*)
    end function

    ! The rest are Fortran's alone. This gives a bound of a node's part: `which` is twice the dimension, and one more for
    ! the upper bound. accc_xmp_fortran_abi.h describes the recipe.
    pure integer(c_int64_t) function accc_xmp_local_bound(strings, recipe, which) bind(c)
      import
      character(kind=c_char), intent(in) :: strings(*)
      integer(c_int64_t), value :: which
      integer(c_int64_t), intent(in) :: recipe(*)
    end function

    ! The local index of the first element from `index` on that this node holds, or with `is_below` of the last up to it.
    pure integer(c_int64_t) function accc_xmp_nearest(array, dimension, index, is_below) bind(c)
      import
      integer(c_int64_t), value :: array, dimension, index, is_below
    end function

    ! Binds an array to storage that has been allocated for it, and notes the global bounds of that storage.
    subroutine accc_xmp_hold(array, data) bind(c)
      import
      integer(c_int64_t), value :: array
      type(*), target :: data(..)
    end subroutine

    ! The same for storage that another array has been allocated, which must have the right extents.
    subroutine accc_xmp_adopt(array, data) bind(c)
      import
      integer(c_int64_t), value :: array
      type(*), target :: data(..)
    end subroutine

    ! What accc_xmp_hold noted. `name` is for the message if it noted nothing.
    pure integer(c_int64_t) function accc_xmp_held_bound(name, data, which) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: which
      type(*), intent(in) :: data(..)
    end function

    pure integer(c_int64_t) function accc_xmp_held_extent(name, data, dimension) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: dimension
      type(*), intent(in) :: data(..)
    end function

    subroutine accc_xmp_require_contiguous(name, data) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
      type(*), intent(in) :: data(..)
    end subroutine

    pure integer(c_int64_t) function accc_xmp_size(array, kind) bind(c)
      import
      type(*), intent(in) :: array(..)
      integer(c_int), value :: kind
    end function

    pure integer(c_int64_t) function accc_xmp_max(a, b) bind(c)
      import
      integer(c_int64_t), value :: a, b
    end function

    pure integer(c_int64_t) function accc_xmp_min(a, b) bind(c)
      import
      integer(c_int64_t), value :: a, b
    end function

    pure integer(c_int64_t) function accc_xmp_mod(a, b) bind(c)
      import
      integer(c_int64_t), value :: a, b
    end function
  end interface
end module
