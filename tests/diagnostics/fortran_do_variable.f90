! A clause cannot bring back the variable of a DO loop, which is private.
subroutine search(a, i)
    integer :: a(9), i
    !$acc serial copyout(i) ! expect-warning: 'i' is the variable of a do loop and so private
    do i = 1, 9
        if (a(i) > 0) exit
    end do
    !$acc end serial
end subroutine
