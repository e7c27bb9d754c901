! The calls that objects of version 1 make keep their meaning. The numbers are spelt out, as those objects hold them.
! targets: pezy
! no-launches
program fortran_abi
  use, intrinsic :: iso_c_binding
  use accc_abi_1
  use openacc
  implicit none
  integer(4), parameter :: copy = 0, copyin = 1, async = 0, nothing = 0, data_begin = 1, data_end = 2
  type grid
    integer(8) :: tag
    integer, allocatable :: cells(:)
  end type
  type(grid) :: g
  integer, target :: a(4, 3)
  integer(8) :: stored(9), address

  a = 1
  if (accc_f_stride(g%cells, 1) /= 0) error stop 9
  if (accc_f_stride(a(4:1:-2, :), 1) /= -2) error stop 10
  call acc_create(g)
  allocate (g%cells(5:14))

  call accc_f_begin('x.f90', 1)
  call accc_f_number(async, 2_8)
  call accc_f_holder(8, 64, g)
  call accc_f_item('g%cells(7:8)', copyin, 0, g%cells(7:8))
  call accc_f_item('absent', copy, 0)
  call accc_f_execute(data_begin)

  ! The parent gets the bounds, and the address that the whole array would have.
  call acc_memcpy_from_device(stored, acc_deviceptr(g), 72)
  if (stored(2) + 8 /= transfer(acc_deviceptr(g%cells(7)), address)) error stop 1
  if (stored(8) /= 5 .or. stored(9) /= 14) error stop 2
  if (acc_is_present(g%cells(6))) error stop 3

  call accc_f_begin('x.f90', 2)
  call accc_f_operand_at(loc(a), 4, [2, 3], [8, 16])
  call accc_f_item('a(::2, :)', copy, 0)
  call accc_f_execute(data_begin)
  call accc_f_begin('x.f90', 3)
  address = accc_f_use_device('a', 0, a)
  call accc_f_execute(nothing)
  if (address /= transfer(acc_deviceptr(a), address)) error stop 4
  a = 2
  call accc_f_execute(data_end)
  if (any(a(::2, :) /= 1) .or. any(a(2::2, :) /= 2)) error stop 5

  if (.not. acc_is_present(g%cells(7:8))) error stop 6
  call accc_f_execute(data_end)
  if (acc_is_present(g%cells(7:8))) error stop 7
  if (accc_f_device_type_is('pezy') /= 1) error stop 8
end program
