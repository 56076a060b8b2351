// Which of this machine's addresses another computer could use.
#pragma once

#include <ifaddrs.h>
#include <netinet/in.h>
#include <stdbool.h>

enum { MAX_ADDRESSES = 6 };

typedef struct {
    int count;
    char hosts[MAX_ADDRESSES][INET6_ADDRSTRLEN]; // The likeliest first.
} Addresses;

// Leaves out loopback, link-local addresses, networks that are down, and the bridges of containers
// and virtual machines.
Addresses addresses_find(bool with_ipv6);

// The same from a list. `gateway` names the interface of the default route, or is "".
Addresses addresses_choose(const struct ifaddrs *list, const char *gateway, bool with_ipv6);
