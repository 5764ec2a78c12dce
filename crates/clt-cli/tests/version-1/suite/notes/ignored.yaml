run: not_a_spec()
