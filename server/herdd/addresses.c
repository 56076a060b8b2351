#include "herdd/addresses.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"

// Docker's own networks are "br-" and twelve hexadecimal digits; "br0" and "br-lan" are real.
static bool is_private_bridge(const char *name) {
    static const char *const patterns[] = {
        "docker*", "br-????????????", "veth*",    "podman*",  "cni*",   "flannel*", "cali*",
        "virbr*",  "lx[cd]br*",       "incusbr*", "vboxnet*", "vmnet*", "v[ez]-*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

// NULL if it means nothing beyond this machine or its own cable.
static const void *outer_address(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) {
        const struct in6_addr *six = &((const struct sockaddr_in6 *)address)->sin6_addr;
        return IN6_IS_ADDR_LINKLOCAL(six) ? NULL : six;
    }
    const struct in_addr *four = &((const struct sockaddr_in *)address)->sin_addr;
    return ntohl(four->s_addr) >> 16 == (169 << 8 | 254) ? NULL : four;
}

// A VPN may hold the default route, but the class is not at its other end.
static int rank(const struct ifaddrs *it, const char *gateway) {
    if (it->ifa_flags & IFF_POINTOPOINT)
        return 2;
    return strcmp(it->ifa_name, gateway) == 0 ? 0 : 1;
}

static void add_rank(Addresses *addresses, const struct ifaddrs *list, const char *gateway,
                     int family, int wanted) {
    for (const struct ifaddrs *it = list; it && addresses->count < MAX_ADDRESSES;
         it = it->ifa_next) {
        bool live =
            (it->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK)) == (IFF_UP | IFF_RUNNING);
        if (!live || !it->ifa_addr || it->ifa_addr->sa_family != family ||
            rank(it, gateway) != wanted || (wanted > 0 && is_private_bridge(it->ifa_name)))
            continue;
        const void *address = outer_address(it->ifa_addr);
        if (address)
            inet_ntop(family, address, addresses->hosts[addresses->count++],
                      sizeof *addresses->hosts);
    }
}

Addresses addresses_choose(const struct ifaddrs *list, const char *gateway, bool with_ipv6) {
    Addresses addresses = {0};
    for (int wanted = 0; wanted <= 2; wanted++) {
        add_rank(&addresses, list, gateway, AF_INET, wanted);
        if (with_ipv6)
            add_rank(&addresses, list, gateway, AF_INET6, wanted);
    }
    return addresses;
}

// The kernel lists the best route first. Its columns begin with the interface and the destination.
static void find_gateway(char name[IF_NAMESIZE]) {
    FILE *routes = fopen("/proc/self/net/route", "re");
    if (!routes)
        return;
    for (char line[256]; !name[0] && fgets(line, sizeof line, routes);) {
        char *rest = line, *interface = strsep(&rest, "\t"), *destination = strsep(&rest, "\t");
        if (destination && strcmp(destination, "00000000") == 0)
            text_copy(name, IF_NAMESIZE, interface);
    }
    fclose(routes);
}

Addresses addresses_find(bool with_ipv6) {
    struct ifaddrs *list;
    if (getifaddrs(&list) != 0)
        return (Addresses){0};
    char gateway[IF_NAMESIZE] = "";
    find_gateway(gateway);
    Addresses addresses = addresses_choose(list, gateway, with_ipv6);
    freeifaddrs(list);
    return addresses;
}
