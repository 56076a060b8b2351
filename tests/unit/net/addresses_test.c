#include <arpa/inet.h>
#include <net/if.h>
#include <stdio.h>

#include "common/memory.h"
#include "herdd/addresses.h"
#include "support/test.h"

enum { LIVE = IFF_UP | IFF_RUNNING };

static const struct {
    const char *name, *address;
    unsigned flags;
} laptop[] = {
    {"lo", "127.0.0.1", LIVE | IFF_LOOPBACK},
    {"tun0", "10.8.0.2", LIVE | IFF_POINTOPOINT},
    {"docker0", "172.17.0.1", LIVE},
    {"br-0123456789ab", "172.18.0.1", LIVE},
    {"virbr0", "192.168.122.1", LIVE},
    {"eth0", "10.0.0.5", IFF_UP}, // Unplugged.
    {"eth1", "169.254.3.4", LIVE},
    {"br-lan", "10.1.0.1", LIVE},
    {"wlan0", "fe80::1", LIVE},
    {"wlan0", "2001:db8::20", LIVE},
    {"wlan0", "192.168.1.20", LIVE},
    {"wlan0", NULL, LIVE},
};

static void assert_reach(const char *gateway, bool with_ipv6, const char *expected) {
    struct ifaddrs list[COUNT_OF(laptop)] = {0};
    struct sockaddr_in fours[COUNT_OF(laptop)] = {0};
    struct sockaddr_in6 sixes[COUNT_OF(laptop)] = {0};
    for (size_t i = 0; i < COUNT_OF(laptop); i++) {
        list[i] = (struct ifaddrs){i + 1 < COUNT_OF(laptop) ? &list[i + 1] : NULL,
                                   (char *)laptop[i].name, laptop[i].flags};
        fours[i].sin_family = AF_INET;
        sixes[i].sin6_family = AF_INET6;
        if (laptop[i].address && inet_pton(AF_INET, laptop[i].address, &fours[i].sin_addr))
            list[i].ifa_addr = (struct sockaddr *)&fours[i];
        else if (laptop[i].address && inet_pton(AF_INET6, laptop[i].address, &sixes[i].sin6_addr))
            list[i].ifa_addr = (struct sockaddr *)&sixes[i];
    }
    Addresses addresses = addresses_choose(list, gateway, with_ipv6);
    char found[sizeof addresses.hosts + 1] = "";
    for (int i = 0, length = 0; i < addresses.count; i++)
        length += sprintf(found + length, "%s%s", i ? " " : "", addresses.hosts[i]);
    ck_assert_str_eq(found, expected);
}

START_TEST(only_addresses_that_others_can_use_are_given_and_the_likeliest_is_first) {
    assert_reach("wlan0", false, "192.168.1.20 10.1.0.1 10.8.0.2");
    assert_reach("wlan0", true, "192.168.1.20 2001:db8::20 10.1.0.1 10.8.0.2");
    assert_reach("tun0", false, "10.1.0.1 192.168.1.20 10.8.0.2");
    assert_reach("", false, "10.1.0.1 192.168.1.20 10.8.0.2");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_addresses_that_others_can_use_are_given_and_the_likeliest_is_first);
}
