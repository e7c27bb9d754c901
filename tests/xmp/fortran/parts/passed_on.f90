! No directive, and no word of what the arrays are.
module passed_on
    use grids, only: cards => dealt, extra
    implicit none
contains
    integer function card(i)
        integer, intent(in) :: i
        card = cards(i) + size(extra)
    end function
end module
