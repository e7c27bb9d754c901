! The OpenACC 3.3 runtime API, for fixed and free form. It is also the
! body of the module openacc.
!
! A type(*) size, queue or device number is an integer of any kind.

      integer, parameter :: openacc_version = 202211
      integer, parameter :: acc_device_kind = 4
      integer, parameter :: acc_device_property_kind = 4
      integer, parameter :: acc_device_property = 4
      integer, parameter :: acc_handle_kind = 4

      integer(4), parameter :: acc_device_current = -1
      integer(4), parameter :: acc_device_none = 0
      integer(4), parameter :: acc_device_default = 1
      integer(4), parameter :: acc_device_host = 2
      integer(4), parameter :: acc_device_multicore = 2
      integer(4), parameter :: acc_device_not_host = 4
      integer(4), parameter :: acc_device_nvidia = 5
      integer(4), parameter :: acc_device_cuda = 5
      integer(4), parameter :: acc_device_radeon = 8
      integer(4), parameter :: acc_device_opencl = 16
      integer(4), parameter :: acc_device_pezy = 17
      integer(4), parameter :: acc_device_mncore = 18

      integer(4), parameter :: acc_property_memory = 1
      integer(4), parameter :: acc_property_free_memory = 2
      integer(4), parameter :: acc_property_shared_memory_support = 3
      integer(4), parameter :: acc_property_name = 65537
      integer(4), parameter :: acc_property_vendor = 65538
      integer(4), parameter :: acc_property_driver = 65539

      integer(4), parameter :: acc_async_noval = -1
      integer(4), parameter :: acc_async_sync = -2
      integer(4), parameter :: acc_async_default = -3

! Devices
      interface
        integer(4) function acc_get_num_devices(dev_type)
          integer(4), intent(in) :: dev_type
        end function
        subroutine acc_set_device_type(dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
        integer(4) function acc_get_device_type()
        end function
        subroutine acc_set_device_num(dev_num, dev_type)
          integer(4), intent(in) :: dev_num, dev_type
        end subroutine
        integer(4) function acc_get_device_num(dev_type)
          integer(4), intent(in) :: dev_type
        end function
        subroutine acc_init(dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
        subroutine acc_init_device(dev_num, dev_type)
          integer(4), intent(in) :: dev_num, dev_type
        end subroutine
        subroutine acc_shutdown(dev_type)
          integer(4), intent(in) :: dev_type
        end subroutine
        subroutine acc_shutdown_device(dev_num, dev_type)
          integer(4), intent(in) :: dev_num, dev_type
        end subroutine
        pure logical(4) function acc_on_device(dev_type)
          integer(4), intent(in) :: dev_type
        end function
        integer(8) function acc_get_property(dev_num, dev_type,         &
     &      property)
          integer(4), intent(in) :: dev_num, dev_type, property
        end function
        subroutine acc_get_property_string(dev_num, dev_type,           &
     &      property, string)
          integer(4), intent(in) :: dev_num, dev_type, property
          character(*), intent(out) :: string
        end subroutine
      end interface

! Queues
      interface
        logical(4) function acc_async_test(wait_arg)
          integer(4), intent(in) :: wait_arg
        end function
        logical(4) function acc_async_test_device(wait_arg, dev_num)
          integer(4), intent(in) :: wait_arg, dev_num
        end function
        logical(4) function acc_async_test_all()
        end function
        logical(4) function acc_async_test_all_device(dev_num)
          integer(4), intent(in) :: dev_num
        end function
        subroutine acc_wait(wait_arg)
          integer(4), intent(in) :: wait_arg
        end subroutine
        subroutine acc_wait_device(wait_arg, dev_num)
          integer(4), intent(in) :: wait_arg, dev_num
        end subroutine
        subroutine acc_wait_async(wait_arg, async_arg)
          integer(4), intent(in) :: wait_arg, async_arg
        end subroutine
        subroutine acc_wait_device_async(wait_arg, async_arg, dev_num)
          integer(4), intent(in) :: wait_arg, async_arg, dev_num
        end subroutine
        subroutine acc_wait_all()
        end subroutine
        subroutine acc_wait_all_device(dev_num)
          integer(4), intent(in) :: dev_num
        end subroutine
        subroutine acc_wait_all_async(async_arg)
          integer(4), intent(in) :: async_arg
        end subroutine
        subroutine acc_wait_all_device_async(async_arg, dev_num)
          integer(4), intent(in) :: async_arg, dev_num
        end subroutine
        integer(4) function acc_wait_any(count, wait_arg)
          integer(4), intent(in) :: count, wait_arg(*)
        end function
        integer(4) function acc_wait_any_device(count, wait_arg,        &
     &      dev_num)
          integer(4), intent(in) :: count, wait_arg(*), dev_num
        end function
        integer(4) function acc_get_default_async()
        end function
        subroutine acc_set_default_async(async_arg)
          integer(4), intent(in) :: async_arg
        end subroutine
        integer(8) function acc_get_cuda_stream(async_arg)
          integer(4), intent(in) :: async_arg
        end function
        subroutine acc_set_cuda_stream(async_arg, stream)
          integer(4), intent(in) :: async_arg
          integer(8), intent(in) :: stream
        end subroutine
        subroutine acc_async_wait(wait_arg)
          integer(4), intent(in) :: wait_arg
        end subroutine
        subroutine acc_async_wait_all()
        end subroutine
      end interface

! Present data. Each interface is written out, because gfortran 12 calls
! a procedure(...), bind(c) wrongly from the second call on.
      interface acc_copyin
        subroutine accc_f_copyin(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_copyin_async
        subroutine accc_f_copyin_async(data_arg, async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_copyin_bytes_async(data_arg, bytes, async_arg)&
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_create
        subroutine accc_f_create(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_create_async
        subroutine accc_f_create_async(data_arg, async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_create_bytes_async(data_arg, bytes, async_arg)&
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_copyout
        subroutine accc_f_copyout(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_copyout_async
        subroutine accc_f_copyout_async(data_arg, async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_copyout_bytes_async(data_arg, bytes,          &
     &      async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_copyout_finalize
        subroutine accc_f_copyout_finalize(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_copyout_finalize_async
        subroutine accc_f_copyout_finalize_async(data_arg, async_arg)   &
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_copyout_finalize_bytes_async(data_arg, bytes, &
     &      async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_delete
        subroutine accc_f_delete(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_delete_async
        subroutine accc_f_delete_async(data_arg, async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_delete_bytes_async(data_arg, bytes, async_arg)&
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_delete_finalize
        subroutine accc_f_delete_finalize(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_delete_finalize_async
        subroutine accc_f_delete_finalize_async(data_arg, async_arg)    &
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_delete_finalize_bytes_async(data_arg, bytes,  &
     &      async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_update_device
        subroutine accc_f_update_device(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_update_device_async
        subroutine accc_f_update_device_async(data_arg, async_arg)      &
     &      bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_update_device_bytes_async(data_arg, bytes,    &
     &      async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_update_self
        subroutine accc_f_update_self(data_arg, bytes) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end subroutine
      end interface
      interface acc_update_self_async
        subroutine accc_f_update_self_async(data_arg, async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine accc_f_update_self_bytes_async(data_arg, bytes,      &
     &      async_arg) bind(c)
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_pcopyin
        procedure accc_f_copyin
      end interface
      interface acc_present_or_copyin
        procedure accc_f_copyin
      end interface
      interface acc_pcreate
        procedure accc_f_create
      end interface
      interface acc_present_or_create
        procedure accc_f_create
      end interface

      interface
        subroutine acc_attach(ptr_addr) bind(c, name='accc_f_attach')
          type(*), target :: ptr_addr(..)
        end subroutine
        subroutine acc_attach_async(ptr_addr, async_arg)                &
     &      bind(c, name='accc_f_attach_async')
          type(*), target :: ptr_addr(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine acc_detach(ptr_addr) bind(c, name='accc_f_detach')
          type(*), target :: ptr_addr(..)
        end subroutine
        subroutine acc_detach_async(ptr_addr, async_arg)                &
     &      bind(c, name='accc_f_detach_async')
          type(*), target :: ptr_addr(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine acc_detach_finalize(ptr_addr)                        &
     &      bind(c, name='accc_f_detach_finalize')
          type(*), target :: ptr_addr(..)
        end subroutine
        subroutine acc_detach_finalize_async(ptr_addr, async_arg)       &
     &      bind(c, name='accc_f_detach_finalize_async')
          type(*), target :: ptr_addr(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
      end interface

! A bind(c) function cannot return a default logical, so this one gets
! gfortran's own descriptors.
      interface
        logical(4) function acc_is_present(data_arg, bytes)
          type(*), intent(in), target :: data_arg(..)
          type(*), intent(in), optional :: bytes(..)
        end function
      end interface

! Device memory
      interface
        function acc_malloc(bytes) bind(c, name='accc_f_malloc')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_malloc
          type(*), intent(in) :: bytes(..)
        end function
        subroutine acc_free(data_dev) bind(c, name='acc_free')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev
        end subroutine
        subroutine acc_map_data(data_arg, data_dev, bytes)              &
     &      bind(c, name='accc_f_map_data')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev
          type(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
        end subroutine
        subroutine acc_unmap_data(data_arg)                             &
     &      bind(c, name='accc_f_unmap_data')
          type(*), target :: data_arg(..)
        end subroutine
        function acc_deviceptr(data_arg)                                &
     &      bind(c, name='accc_f_deviceptr')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_deviceptr
          type(*), target :: data_arg(..)
        end function
        function acc_hostptr(data_dev) bind(c, name='acc_hostptr')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: acc_hostptr
          type(c_ptr), value :: data_dev
        end function
        subroutine acc_memcpy_to_device(data_dev_dest, data_host_src,   &
     &      bytes) bind(c, name='accc_f_memcpy_to_device')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(*), target :: data_host_src(..)
          type(*), intent(in) :: bytes(..)
        end subroutine
        subroutine acc_memcpy_from_device(data_host_dest,               &
     &      data_dev_src, bytes)                                        &
     &      bind(c, name='accc_f_memcpy_from_device')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_src
          type(*), target :: data_host_dest(..)
          type(*), intent(in) :: bytes(..)
        end subroutine
        subroutine acc_memcpy_device(data_dev_dest, data_dev_src, bytes)&
     &      bind(c, name='accc_f_memcpy_device')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest, data_dev_src
          type(*), intent(in) :: bytes(..)
        end subroutine
        subroutine acc_memcpy_d2d(data_arg_dest, data_arg_src, bytes,   &
     &      dev_num_dest, dev_num_src) bind(c, name='accc_f_memcpy_d2d')
          type(*), target :: data_arg_dest(..), data_arg_src(..)
          type(*), intent(in) :: bytes(..), dev_num_dest(..)
          type(*), intent(in) :: dev_num_src(..)
        end subroutine
        subroutine acc_memcpy_to_device_async(data_dev_dest,            &
     &      data_host_src, bytes, async_arg)                            &
     &      bind(c, name='accc_f_memcpy_to_device_async')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest
          type(*), target :: data_host_src(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
        subroutine acc_memcpy_from_device_async(data_host_dest,         &
     &      data_dev_src, bytes, async_arg)                             &
     &      bind(c, name='accc_f_memcpy_from_device_async')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_src
          type(*), target :: data_host_dest(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
        subroutine acc_memcpy_device_async(data_dev_dest,               &
     &      data_dev_src, bytes, async_arg)                             &
     &      bind(c, name='accc_f_memcpy_device_async')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev_dest, data_dev_src
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
        subroutine acc_memcpy_d2d_async(data_arg_dest, data_arg_src,    &
     &      bytes, dev_num_dest, dev_num_src, async_arg_src)            &
     &      bind(c, name='accc_f_memcpy_d2d_async')
          type(*), target :: data_arg_dest(..), data_arg_src(..)
          type(*), intent(in) :: bytes(..), dev_num_dest(..)
          type(*), intent(in) :: dev_num_src(..), async_arg_src(..)
        end subroutine
      end interface
