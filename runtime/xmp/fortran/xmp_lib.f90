! The functions of XcalableMP 1.4. The module holds only constants, a type and interfaces, so it has no object code.
module xmp_lib
  implicit none
  include 'xmp_lib.h'
end module
