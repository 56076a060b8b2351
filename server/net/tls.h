// The server's certificate and private key, which can be replaced while it runs. For the network's
// thread.
#pragma once

#include <openssl/ssl.h>

#include "common/error.h"

// Owns its parts. Starts as {0}, which is no TLS.
typedef struct {
    X509 *certificate;
    STACK_OF(X509) * chain;
    EVP_PKEY *key;
} Tls;

// Reads two PEM files, which may be the same one. A failure leaves what was there before.
bool tls_load(Tls *tls, const char *certificate_path, const char *key_path, Error *err);
void tls_free(Tls *tls);

// Each handshake in the context takes whatever `tls` then holds, so `tls` must outlive it.
void tls_serve(Tls *tls, SSL_CTX *context);

// The certificate's DNS names, but for wildcards, with commas between.
void tls_names(const Tls *tls, char *out, size_t capacity);

// Whether a client that asks for this name or address would accept the certificate, if there is
// one.
bool tls_covers(const Tls *tls, const char *host);
