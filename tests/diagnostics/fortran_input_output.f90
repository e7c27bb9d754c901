! Of input and output, a region can hold only list-directed printing. A format statement alone does nothing.
subroutine talk(n)
  implicit none
  integer :: n
  !$acc serial
  print *, n
10 format(i3)
  print 10, n ! expect-error: a print statement with a format
  write (7, *) n ! expect-error: a write statement with a unit or a format
  read *, n ! expect-error: a read statement
  !$acc end serial
end subroutine
