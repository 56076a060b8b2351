// A school's own authority, its certificates, and requests that trust it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { newFolder } from "./programs.mjs";

export const openssl = (...args) => execFileSync("openssl", args, { stdio: "pipe" });

const CURVE = ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"];

function issue(subject, extension, { signer, days = 30, kind = CURVE }) {
  const folder = newFolder();
  const [key, request, certificate, extensions] = ["key.pem", "csr", "cert.pem", "ext"].map(
    (name) => join(folder, name),
  );
  writeFileSync(extensions, extension);
  openssl(
    ..."req -new -nodes -newkey".split(" "),
    ...kind,
    "-subj",
    `/CN=${subject}`,
    "-keyout",
    key,
    "-out",
    request,
  );
  const signing = signer ? ["-CA", signer.certificate, "-CAkey", signer.key] : ["-key", key];
  openssl(
    "x509",
    "-req",
    "-in",
    request,
    "-days",
    days,
    "-extfile",
    extensions,
    ...signing,
    "-out",
    certificate,
  );
  return { key, certificate };
}

const AUTHORITY = "basicConstraints=critical,CA:true\nkeyUsage=critical,keyCertSign";
export const authority = issue("School", AUTHORITY, {});
const deputy = issue("School Servers", AUTHORITY, { signer: authority });

/** The environment of a program that trusts the authority, and the options of a socket that does. */
export const trusting = { ...process.env, SSL_CERT_FILE: authority.certificate };
export const trust = { ca: readFileSync(authority.certificate) };

/** {key, certificate, args}. The certificate is followed by a chain that clients need. */
export function certify(names = "DNS:localhost,IP:127.0.0.1", options = {}) {
  const pair = issue("Herds", `subjectAltName=${names}`, { signer: deputy, ...options });
  writeFileSync(pair.certificate, readFileSync(deputy.certificate), { flag: "a" });
  return { ...pair, args: ["--tls-cert", pair.certificate, "--tls-key", pair.key] };
}

/** Unlike fetch, this can trust the authority, and set Host: {status, headers, body, json, peer}. */
export function request(url, { key, json, body = JSON.stringify(json), headers, ...options } = {}) {
  const settings = {
    ...trust,
    servername: "localhost",
    agent: false,
    method: body ? "POST" : "GET",
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    ...options,
  };
  return new Promise((resolve, reject) => {
    const asked = (url.startsWith("https") ? https : http).request(
      url,
      settings,
      async (answer) => {
        const peer = answer.socket.getPeerCertificate?.();
        const bytes = Buffer.concat(await answer.toArray());
        const isJson = answer.headers["content-type"] === "application/json";
        const { statusCode: status, headers } = answer;
        resolve({ status, headers, body: bytes, json: isJson && JSON.parse(bytes), peer });
      },
    );
    asked.on("error", reject).end(body);
  });
}
