integer function scaled(k)
    !$acc routine seq
    integer, intent(in) :: k
    scaled = factor * k
end function
