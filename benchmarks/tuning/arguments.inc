! Sizes from the command line.
module arguments
    implicit none
contains
    integer function argument(position, default)
        integer, intent(in) :: position, default
        character(32) :: text
        integer :: status
        argument = default
        if (command_argument_count() < position) return
        call get_command_argument(position, text)
        read (text, *, iostat=status) argument
        if (status /= 0 .or. argument < 1) error stop 'each argument must be a positive whole number'
    end function
end module
