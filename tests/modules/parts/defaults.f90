module defaults
  use iso_c_binding, only: c_ptr, c_null_ptr
  type inner
    real, pointer :: p(:) => null()
    character(6) :: word = 'ab', words(2) = ['x', 'y'], padded(2) = 'long enough'
    real(8) :: w(2, 0:1) = 1, none(0) = 0, v(2) = [1, 2], m(2, 2) = reshape([1, 2, 3, 4], [2, 2])
    complex :: z = 1
    logical(1) :: on(3) = .true.
    type(c_ptr) :: address = c_null_ptr
    procedure(), pointer, nopass :: hook => null()
  end type
  type empty
  end type
  type, extends(inner) :: child
    integer :: unset, k = 2
  end type
  type middle
    type(inner), allocatable :: grown(:), one
    type(inner), pointer :: aimed(:)
    class(inner), allocatable :: any
    character(:), allocatable :: name
    type(inner) :: plain, several(2), given = inner(word='c', words='d', w=3, v=[4, 5])
    type(child) :: younger, youngers(2, 2)
    type(empty) :: nothing
  end type
  type outer
    type(middle) :: held, pair(2)
    type(middle), allocatable :: more(:)
  end type
  type plain
    character(4) :: tag = 'a', tags(2) = 'b'
    real :: x(2) = 1
  end type
  type(plain), parameter :: first = plain(), both(2) = [plain('toolong', ['p', 'q'], 2), plain(x=[1, 2])]
  type(plain), parameter :: same(3) = first
  character(5), parameter :: texts(2) = 'ab', listed(2) = ['a', 'b']
  real, parameter :: filled(2, 2) = 7
end module
