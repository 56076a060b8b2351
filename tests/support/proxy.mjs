// A server behind TLS and a path prefix, as a school's web server would put it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { newFolder } from "./programs.mjs";

/** Resolves to {url, certificate}. The certificate signs itself, and names only "localhost". */
export async function proxyFor(test, server, prefix) {
  const folder = newFolder();
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request =
    "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost";
  const files = ["-keyout", key, "-out", certificate];
  execFileSync("openssl", [...request.split(" "), ...files], { stdio: "ignore" });

  const proxy = createServer(
    { key: readFileSync(key), cert: readFileSync(certificate) },
    (near) => {
      near.on("error", () => {});
      near.once("data", (head) => {
        const [method, path, ...rest] = head.toString("latin1").split(" ");
        if (!path.startsWith(`${prefix}/`)) return near.end("HTTP/1.1 404 Not Found\r\n\r\n");
        const far = connect(server.port, "127.0.0.1").on("error", () => near.destroy());
        far.write([method, path.slice(prefix.length), ...rest].join(" "), "latin1");
        near.on("close", () => far.destroy());
        near.pipe(far).pipe(near);
      });
    },
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => proxy.close());
  return { url: `https://localhost:${proxy.address().port}${prefix}`, certificate };
}
