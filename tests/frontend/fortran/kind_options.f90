! The default kinds reach literals, implicit types and the results of intrinsics.
! targets: host
! options: -fdefault-real-8 -fdefault-double-8 -fdefault-integer-8
program kind_options
  integer :: got(6)
  real(4) :: single
  single = 0.1_4
  !$acc serial copyout(tenth)
  got = [kind(1), kind(1.0), kind(1d0), kind(.true.), kind(real(single)), kind(single)]
  tenth = 0.1
  !$acc end serial
  if (any(got /= [8, 8, 8, 8, 8, 4])) error stop 'wrong kinds'
  if (tenth /= 0.1_8) error stop 'the literal lost precision'
end program
