! targets: cuda
subroutine time_loop(n, a, s) ! expect-info: in 'time_loop', waits for the device are put off until the host can tell
  integer :: n, step
  real(8) :: a(n), s
  do step = 1, 1000
    !$acc kernels present(a)
    a = a + 1
    !$acc end kernels
    if (mod(step, 100) == 0) print *, step ! expect-info: the host waits for the device here, because of output
  end do
  !$acc kernels present(a) ! expect-info: 's' needs no transfer
  s = sum(a)
  !$acc end kernels
end subroutine
