! This is valid in both source forms. It is no module, which would leave
! a file behind. Actions: 1 enter, 2 leave, 3 sample, 4 report.
      recursive subroutine accc_tune_note(action, k)
      implicit none
      integer action, k, i, j, file, status
      integer, parameter :: idle = 0, timed = 1, sampled = 2
      integer, save :: counter(0:LOOPS) = 0
      integer, save, volatile :: state(0:LOOPS) = idle
      integer(8), save :: entries(0:LOOPS) = 0
      real(8), save :: since(0:LOOPS) = 0
      real(8), save, volatile :: seconds(0:LOOPS) = 0
      real(8) now
      character(4096), save :: path
      if (action == 1) then
        entries(k) = entries(k) + 1
        state(k) = sampled
        if (entries(k) > 64) return
        state(k) = timed
        if (entries(0) == 0) call accc_tune_start
        entries(0) = 1
        call cpu_time(since(k))
        return
      else if (action == 2 .and. state(k) /= timed) then
        state(k) = idle
        return
      end if
      call cpu_time(now)
      if (action == 2) then
        seconds(k) = seconds(k) + now - since(k)
        state(k) = idle
        return
      else if (action == 3) then
        where (state == sampled) seconds = seconds + now - since(0)
        since(0) = now
        call accc_tune_arm(50 + int(1000 * min(now, 10.0_8)))
        return
      end if
      call get_environment_variable('ACCC_TUNE_PROFILE', path)
      if (path == ' ') return
      open (newunit=file, file=path, status='replace', iostat=status)
      if (status /= 0) return
@
      where (state == timed) seconds = seconds + now - since
      seconds(0) = now
      write (file, '(a, es16.8)') 'total', now
      do i = 1, LOOPS
        j = counter(i - 1)
        write (file, '(i0, i21, es16.8)') i - 1, entries(j), seconds(j)
      end do
      close (file)
      end

      recursive subroutine accc_tune_sample() bind(c)
      call accc_tune_note(3, 0)
      end

      subroutine accc_tune_report() bind(c)
      call accc_tune_note(4, 0)
      end

      subroutine accc_tune_start
      use, intrinsic :: iso_c_binding
      implicit none
      interface
        subroutine accc_tune_sample() bind(c)
        end subroutine
        subroutine accc_tune_report() bind(c)
        end subroutine
        subroutine accc_tune_atexit(f) bind(c, name='atexit')
          import
          type(c_funptr), value :: f
        end subroutine
        subroutine accc_tune_signal(n, f) bind(c, name='signal')
          import
          integer(c_int), value :: n
          type(c_funptr), value :: f
        end subroutine
      end interface
      integer(c_int), parameter :: alarm_signal = 14
      call accc_tune_atexit(c_funloc(accc_tune_report))
      call accc_tune_signal(alarm_signal, c_funloc(accc_tune_sample))
      call accc_tune_sample
      end

      recursive subroutine accc_tune_arm(microseconds)
      use, intrinsic :: iso_c_binding
      implicit none
      interface
        subroutine accc_tune_timer(n, t, p) bind(c, name='setitimer')
          import
          integer(c_int), value :: n
          integer(c_long) t(4)
          type(c_ptr), value :: p
        end subroutine
      end interface
      integer microseconds
      integer(c_int), parameter :: real_timer = 0
      integer(c_long) timer(4)
      timer = [0, 0, 0, microseconds]
      call accc_tune_timer(real_timer, timer, c_null_ptr)
      end
