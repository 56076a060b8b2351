#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <unistd.h>

#include "checkup.h"
#include "common/clock.h"

static const char *numeric(const struct addrinfo *address, char out[NI_MAXHOST]) {
    out[0] = '\0';
    getnameinfo(address->ai_addr, address->ai_addrlen, out, NI_MAXHOST, NULL, 0, NI_NUMERICHOST);
    return out;
}

bool checkup_name(Checkup *checkup) {
    const Link *link = &checkup->link;
    char port[8], host[NI_MAXHOST];
    snprintf(port, sizeof port, "%d", link->port);
    int failure = getaddrinfo(link->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                              &checkup->addresses);
    if (failure)
        return FAULT(
            checkup,
            "Check its spelling, and that this computer is on the school's network. Or use "
            "the server's address in numbers.",
            "%s cannot be found: %s.", link->host, gai_strerror(failure));
    if (strcmp(link->host, numeric(checkup->addresses, host)) == 0)
        return PASS(checkup, "%s is an address.", host);
    return PASS(checkup, "%s is %s.", link->host, host);
}

static bool wait_until(int socket, short events, double deadline) {
    double left = deadline - clock_seconds();
    return left > 0 && poll(&(struct pollfd){socket, events}, 1, (int)(left * 1000) + 1) > 0;
}

// Returns 0, or the number of the error.
static int dial(Checkup *checkup, const struct addrinfo *address) {
    int line = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (line < 0)
        return errno;
    int failure = connect(line, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
    if (failure == EINPROGRESS) {
        failure = ETIMEDOUT;
        if (wait_until(line, POLLOUT, clock_seconds() + checkup->patience))
            getsockopt(line, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    }
    if (failure)
        close(line);
    else
        checkup->socket = line;
    return failure;
}

bool checkup_port(Checkup *checkup) {
    char host[NI_MAXHOST];
    int failure = 0, port = checkup->link.port;
    bool refused = false;
    for (const struct addrinfo *address = checkup->addresses; address; address = address->ai_next) {
        failure = dial(checkup, address);
        if (!failure)
            return PASS(checkup, "Port %d of %s is open.", port, numeric(address, host));
        refused |= failure == ECONNREFUSED;
    }
    if (refused)
        return FAULT(
            checkup,
            "Check the port (herdd's own is 8080), and that herdd is running. It lets other "
            "computers in only with --listen 0.0.0.0.",
            "Nothing is listening on port %d of %s.", port, checkup->link.host);
    return FAULT(checkup,
                 "Check that the server is on, and that its firewall lets this port through. Guest "
                 "Wi-Fi often keeps computers from reaching each other.",
                 "Port %d of %s cannot be reached: %s.", port, checkup->link.host,
                 strerror(failure));
}

typedef enum { SHAKE_DONE, SHAKE_REFUSED, SHAKE_SILENT } Handshake;

static Handshake shake_hands(SSL *tls, double seconds) {
    double deadline = clock_seconds() + seconds;
    for (int result; (result = SSL_connect(tls)) != 1;) {
        int need = SSL_get_error(tls, result);
        if (need != SSL_ERROR_WANT_READ && need != SSL_ERROR_WANT_WRITE)
            return SHAKE_REFUSED;
        if (!wait_until(SSL_get_fd(tls), need == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT, deadline))
            return SHAKE_SILENT;
    }
    return SHAKE_DONE;
}

static bool judge_certificate(Checkup *checkup, const SSL *tls) {
    const X509 *certificate = SSL_get0_peer_certificate(tls);
    char subject[128] = "", issuer[128] = "", until[32] = "";
    X509_NAME_oneline(X509_get_subject_name(certificate), subject, sizeof subject);
    X509_NAME_oneline(X509_get_issuer_name(certificate), issuer, sizeof issuer);
    struct tm end;
    if (ASN1_TIME_to_tm(X509_get0_notAfter(certificate), &end))
        strftime(until, sizeof until, "%Y-%m-%d", &end);

    long verdict = SSL_get_verify_result(tls);
    const char *authorities = getenv("SSL_CERT_FILE");
    switch (verdict) {
    case X509_V_OK:
        return PASS(checkup, "The certificate is trusted, and lasts until %s.", until);
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID:
        return FAULT(
            checkup,
            "Check this computer's date. If it is right, renew the certificate, and reload "
            "the server.",
            "A certificate is out of date: %s. The server's own ends on %s.",
            X509_verify_cert_error_string(verdict), until);
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        return FAULT(
            checkup, "Use the name that it was made for, or get one that has this name too.",
            "The certificate is not for %s. Its subject is %s.", checkup->link.host, subject);
    default:
        if (authorities && access(authorities, R_OK) != 0)
            return FAULT(checkup, "Set it to the authority's certificate, or unset it.",
                         "SSL_CERT_FILE names %s, which cannot be read.", authorities);
        return FAULT(
            checkup,
            "For a school's own authority, add its certificate to the system's, or name it "
            "in SSL_CERT_FILE. For a public one, give the server the full chain.",
            "The certificate, from %s, is not trusted: %s.", issuer,
            X509_verify_cert_error_string(verdict));
    }
}

static bool judge_handshake(Checkup *checkup, SSL *tls) {
    Handshake handshake = shake_hands(tls, checkup->patience);
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    if (handshake == SHAKE_DONE && SSL_get0_peer_certificate(tls))
        return judge_certificate(checkup, tls);
    return FAULT(checkup, "If the server has no certificate, use http in place of https.",
                 "Port %d does not answer with TLS: %s.", checkup->link.port,
                 handshake == SHAKE_SILENT ? "it stays silent"
                 : reason                  ? reason
                                           : "it hangs up");
}

// The handshake goes on whatever the verdict is, so that the certificate can be described.
static bool try_tls(Checkup *checkup) {
    const char *host = checkup->link.host;
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL *tls = context && SSL_CTX_set_default_verify_paths(context) ? SSL_new(context) : NULL;
    if (tls && !X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host)) {
        SSL_set1_host(tls, host);
        SSL_set_tlsext_host_name(tls, host);
    }
    ERR_clear_error();
    bool sound = tls && SSL_set_fd(tls, checkup->socket)
                     ? judge_handshake(checkup, tls)
                     : FAULT(checkup, "Check its configuration.", "OpenSSL cannot start.");
    SSL_free(tls);
    SSL_CTX_free(context);
    return sound;
}

bool checkup_tls(Checkup *checkup) {
    bool sound = checkup->link.secure
                     ? try_tls(checkup)
                     : PASS(checkup, "The link is plain http, with no encryption.");
    close(checkup->socket);
    checkup->socket = -1;
    return sound;
}
