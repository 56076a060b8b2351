herd_test(feed USES herd_net)
