! The openacc module, on devices with memory of their own.
! targets: cuda opencl pezy mncore
! no-launches
program fortran_api
  use, intrinsic :: iso_c_binding
  use openacc
  implicit none

  call devices()
  call arrays_and_sections()
  call sizes_in_bytes()
  call queues()
  call device_memory()
  call pointer_components()

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'check failed: ', what
    error stop 1
  end subroutine

  subroutine devices()
    integer(acc_device_kind) :: device
    character(200) :: name
    device = acc_get_device_type()
    call acc_init(device)
    call acc_set_device_num(0, device)
    call check(acc_get_num_devices(device) >= 1, 'number of devices')
    call check(acc_on_device(acc_device_host), 'on the host')
    call check(acc_get_property(0, device, acc_property_memory) > 2_8**20, 'memory')
    call acc_get_property_string(0, device, acc_property_name, name)
    call check(len_trim(name) > 0 .and. index(name, achar(0)) == 0, 'name')
    call acc_get_property_string(99, device, acc_property_name, name)
    call check(name == '', 'no such device')
  end subroutine

  subroutine arrays_and_sections()
    integer :: a(0:5, 4), scalar
    integer, allocatable :: unallocated(:)
    a = 1
    call acc_copyin(a(:, 2:3))
    call check(acc_is_present(a(5:0:-2, 3)), 'a part of what is present')
    call check(.not. acc_is_present(a(:, 3:4)), 'partly present')
    a = 2
    call acc_update_self(a(1:5:2, 2))
    call check(all(a(:, 2) == [2, 1, 2, 1, 2, 1]), 'strided update')
    call acc_pcreate(a(:, 2))
    call acc_copyout_finalize(a(:, 2:3))
    call check(all(a(:, 2:3) == 1) .and. all(a(:, 1) == 2), 'finalize')
    scalar = 3
    call acc_present_or_copyin(scalar)
    scalar = 4
    call acc_copyout(scalar)
    call check(scalar == 3, 'scalar')
    allocate (unallocated(0))
    call acc_copyin(unallocated)
    call acc_delete(unallocated)
  end subroutine

  subroutine sizes_in_bytes()
    real(8) :: a(10)
    call acc_create(a(3), 16)
    call check(acc_is_present(a(3), 16_8), 'bytes')
    call check(.not. acc_is_present(a(3), 17), 'one byte more')
    call acc_delete(bytes=16_c_size_t, data_arg=a(3))
    call check(.not. acc_is_present(a(3)), 'deleted')
  end subroutine

  subroutine queues()
    integer :: a(100)
    a = 1
    call acc_copyin_async(a, 2)
    call acc_wait_async(2, 3)
    call acc_wait(3)
    a = 2
    call acc_copyout_async(a(1), 400, 3)
    call check(acc_wait_any(2, [acc_async_sync, 3]) == 2, 'wait_any counts from 1')
    call check(acc_async_test_all(), 'finished')
    call check(all(a == 1), 'queued copies')
  end subroutine

  subroutine device_memory()
    integer, target :: a(4), b(4)
    type(c_ptr) :: device
    a = [1, 2, 3, 4]
    device = acc_malloc(16)
    call acc_memcpy_to_device(device, a, 16)
    call acc_map_data(b, device, c_sizeof(b))
    call check(c_associated(acc_deviceptr(b), device), 'deviceptr')
    call check(c_associated(acc_hostptr(device), c_loc(b)), 'hostptr')
    call acc_update_self(b)
    call check(all(b == a), 'mapped')
    call acc_unmap_data(b)
    call acc_free(device)
  end subroutine

  subroutine pointer_components()
    type grid
      real, allocatable :: cells(:, :)
    end type
    type(grid) :: g
    type(c_ptr) :: stored
    call acc_copyin(g)
    allocate (g%cells(3, 3))
    call acc_create(g%cells)
    call acc_attach(g%cells)
    call acc_memcpy_from_device(stored, acc_deviceptr(g), c_sizeof(stored))
    call check(c_associated(stored, acc_deviceptr(g%cells)), 'attached')
    call acc_detach(g%cells)
    call acc_memcpy_from_device(stored, acc_deviceptr(g), c_sizeof(stored))
    call check(c_associated(stored, acc_hostptr(acc_deviceptr(g%cells))), 'detached')
    call acc_delete(g%cells)
    call acc_delete(g)
  end subroutine
end program
