#include "net/tls.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "common/log.h"
#include "common/typed.h"

enum { MAX_PEM_BYTES = 1 << 20 };

// Without this, OpenSSL would ask on the terminal.
// NOLINTNEXTLINE(readability-non-const-parameter): OpenSSL's signature.
static int refuse_password(char *password, int capacity, int writing, void *asked) {
    (void)password, (void)capacity, (void)writing;
    *(bool *)asked = true;
    return -1;
}

static bool read_chain(Tls *tls, BIO *text, const char *path, Error *err) {
    tls->certificate = PEM_read_bio_X509(text, NULL, NULL, NULL);
    if (!tls->certificate)
        return FAIL(err, ERROR_INVALID,
                    "%s holds no certificate in PEM form, from \"BEGIN CERTIFICATE\" on.", path);
    tls->chain = sk_X509_new_null();
    for (X509 *next; (next = PEM_read_bio_X509(text, NULL, NULL, NULL));)
        sk_X509_push(tls->chain, next);
    return ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE ||
           FAIL(err, ERROR_INVALID, "Certificate %d in %s is damaged.", sk_X509_num(tls->chain) + 2,
                path);
}

static bool read_key(Tls *tls, BIO *text, const char *path, Error *err) {
    bool locked = false;
    tls->key = PEM_read_bio_PrivateKey(text, NULL, refuse_password, &locked);
    if (!tls->key && locked)
        return FAIL(err, ERROR_INVALID,
                    "The key in %s has a password. Make a copy without one, with \"openssl pkey\".",
                    path);
    return tls->key || FAIL(err, ERROR_INVALID, "%s holds no private key in PEM form.", path);
}

static bool read_pem(Tls *tls, const char *path, bool read(Tls *, BIO *, const char *, Error *),
                     Error *err) {
    Buffer text = {0};
    bool sound = typed_read_file(path, MAX_PEM_BYTES, &text, err);
    BIO *stream = BIO_new_mem_buf(buffer_text(&text), -1);
    sound = sound && read(tls, stream, path, err);
    BIO_free(stream);
    buffer_free(&text);
    return sound;
}

// Else a key that is too weak would show only as handshakes that fail.
static bool check_usable(const Tls *tls, const char *path, Error *err) {
    SSL_CTX *trial = SSL_CTX_new(TLS_server_method());
    ERR_clear_error();
    bool usable =
        trial && SSL_CTX_use_cert_and_key(trial, tls->certificate, tls->key, tls->chain, 1);
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    SSL_CTX_free(trial);
    return usable || FAIL(err, ERROR_INVALID, "The certificate in %s cannot be used: %s.", path,
                          reason ? reason : "OpenSSL refuses it");
}

bool tls_load(Tls *tls, const char *certificate_path, const char *key_path, Error *err) {
    Tls fresh = {0};
    bool sound =
        read_pem(&fresh, certificate_path, read_chain, err) &&
        read_pem(&fresh, key_path, read_key, err) &&
        (X509_check_private_key(fresh.certificate, fresh.key) == 1 ||
         FAIL(err, ERROR_INVALID, "The key in %s is not that of the first certificate in %s.",
              key_path, certificate_path)) &&
        check_usable(&fresh, certificate_path, err);
    ERR_clear_error(); // Or the next connection would take these for its own.
    tls_free(sound ? tls : &fresh);
    if (!sound)
        return false;
    *tls = fresh;
    if (X509_cmp_current_time(X509_get0_notAfter(tls->certificate)) < 0)
        log_line("the certificate in %s has expired, so browsers will refuse it", certificate_path);
    return true;
}

void tls_free(Tls *tls) {
    X509_free(tls->certificate);
    sk_X509_pop_free(tls->chain, X509_free);
    EVP_PKEY_free(tls->key);
    *tls = (Tls){0};
}

static int give_certificate(SSL *connection, void *context) {
    const Tls *tls = context;
    return SSL_use_cert_and_key(connection, tls->certificate, tls->key, tls->chain, 1);
}

void tls_serve(Tls *tls, SSL_CTX *context) {
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_cert_cb(context, give_certificate, tls);
}

void tls_names(const Tls *tls, char *out, size_t capacity) {
    GENERAL_NAMES *names = X509_get_ext_d2i(tls->certificate, NID_subject_alt_name, NULL, NULL);
    size_t length = 0;
    out[0] = '\0';
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        const char *text =
            name->type == GEN_DNS ? (const char *)ASN1_STRING_get0_data(name->d.dNSName) : "*";
        if (!strchr(text, '*') && length + strlen(text) + 1 < capacity)
            length += (size_t)sprintf(out + length, "%s%s", length ? "," : "", text);
    }
    GENERAL_NAMES_free(names);
}

bool tls_covers(const Tls *tls, const char *host) {
    if (!tls->certificate)
        return false;
    bool covers = X509_check_ip_asc(tls->certificate, host, 0) == 1 ||
                  X509_check_host(tls->certificate, host, 0, 0, NULL) == 1;
    ERR_clear_error();
    return covers;
}
