! openacc_lib.h in fixed form, and its constants against the routines.
! targets: host
! no-launches
      program header
      implicit none
      include 'openacc_lib.h'
      real a(10)
      call acc_copyin(a)
      call acc_async_wait_all()
      if (openacc_version .ne. 202211) stop 1
      if (acc_get_device_type() .ne. acc_device_host) stop 2
      if (.not. acc_is_present(a)) stop 3
      if (acc_get_property(0, acc_device_current,
     &    acc_property_shared_memory_support) .eq. 0) stop 4
      end
