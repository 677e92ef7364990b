vim9script

def Names(): list<string>
  var names = ['a', 'b'
  return names
enddef
