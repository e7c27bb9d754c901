module materials
    implicit none
    private
    public :: set_gain, amplified

    type, public :: material
        integer :: stiffness = 2
    contains
        procedure, non_overridable :: stress
        procedure :: soften
    end type

    type, public, extends(material) :: alloy
        integer :: impurity = 0
    end type

    integer :: gain
    integer, allocatable :: biases(:)
    !$acc declare create(gain, biases)
contains
    subroutine set_gain(value)
        integer, intent(in) :: value
        gain = value
        allocate (biases(0:1), source=[100, 200])
        !$acc update device(gain, biases)
    end subroutine

    integer function amplified(x)
        !$acc routine seq
        integer, intent(in) :: x
        amplified = gain * x + biases(mod(x, 2))
    end function

    integer function stress(self, strain)
        !$acc routine seq
        class(material), intent(in) :: self
        integer, intent(in) :: strain
        stress = self%stiffness * strain
    end function

    subroutine soften(self)
        !$acc routine seq
        class(material), intent(inout) :: self
        self%stiffness = self%stiffness - 1
    end subroutine
end module

! Only its procedure imports the type, which its module file records in another way.
module inspection
    implicit none
contains
    integer function purity(sample)
        !$acc routine seq
        use materials, only: alloy
        type(alloy), intent(in) :: sample
        purity = 100 - sample%impurity
    end function
end module
