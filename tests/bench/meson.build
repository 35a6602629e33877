subdir('peers')
