# Every move passes through here, so it is compiled. It needs no C types.
