herd_test(file)
