// What may stand between a client and a server: a school's web server, or a slow link.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer as createPlainServer } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { newFolder } from "./programs.mjs";
import { listening } from "./server.mjs";

/** TLS and a path prefix. Resolves to {url, certificate}. The certificate signs itself, and names only "localhost". */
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

/**
 * A link that passes on so many bytes a second from the server, and takes all that it is given, as a
 * proxy with large buffers does. Resolves to {url, rate, held, close}: `rate` can be changed, and
 * `held` is how many bytes are waiting in it.
 */
export async function throttle(server, rate) {
  const link = { rate, held: 0 };
  const proxy = createPlainServer({ noDelay: true }, (near) => {
    const far = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    let waiting = Buffer.alloc(0);
    let last = performance.now();
    const hold = (bytes) => {
      link.held += bytes.length - waiting.length;
      waiting = bytes;
    };
    const timer = setInterval(() => {
      const due = Math.floor((link.rate * (performance.now() - last)) / 1000);
      last = performance.now();
      if (waiting.length > 0) near.write(waiting.subarray(0, due));
      hold(waiting.subarray(due));
    }, 10);
    far.on("data", (bytes) => hold(Buffer.concat([waiting, bytes])));
    near.pipe(far);
    for (const socket of [near, far]) {
      socket.on("error", () => {}); // A close follows.
      socket.on("close", () => {
        clearInterval(timer);
        hold(Buffer.alloc(0));
        near.destroy();
        far.destroy();
      });
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  link.url = `http://127.0.0.1:${proxy.address().port}`;
  link.close = () => proxy.close();
  return link;
}

/** A link that adds so many milliseconds to a round trip. Resolves to its URL. */
export async function delayFor(test, server, milliseconds) {
  const late = (from, to) => {
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), milliseconds / 2));
    from.on("error", () => {}).on("close", () => setTimeout(() => to.destroy(), milliseconds / 2));
  };
  const proxy = createPlainServer({ noDelay: true }, (near) => {
    const far = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    late(near, far);
    late(far, near);
  });
  return `http://127.0.0.1:${await listening(test, proxy)}`;
}
