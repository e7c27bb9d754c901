! Two modules of one file each have a separate procedure of the same name.
! targets: host
module first
  interface
    module integer function number()
      !$acc routine seq
    end function
  end interface
end module

submodule (first) first_body
contains
  module procedure number
    !$acc routine seq
    number = 1
  end procedure
end submodule

module second
  interface
    module integer function number()
      !$acc routine seq
    end function
  end interface
end module

submodule (second) second_body
contains
  module procedure number
    !$acc routine seq
    number = 2
  end procedure
end submodule

program separate_procedures
  use first, only: one => number
  use second, only: two => number
  !$acc serial copyout(k)
  k = 10 * one() + two()
  !$acc end serial
  if (k /= 12) error stop 'each module has its own'
end program
