herd_test(scenario USES herd_lab)
