herd_test(feed USES herd_net)
herd_test(reach USES herd_net)
herd_test(refusal USES herd_net)
