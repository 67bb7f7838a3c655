package org.specklet.endtoend.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.specklet.app.publish.Publisher;
import org.specklet.core.InputException;
import org.specklet.core.JobException;
import org.specklet.endtoend.Cli;
import org.specklet.endtoend.CliTestBase;
import org.specklet.endtoend.Digits;
import org.specklet.endtoend.Mosquitto;

@Tag("system")
class TlsTest extends CliTestBase {
    private void shell(String script) throws Exception {
        Process process = new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private String check(String... settings) {
        try {
            return Publisher.proveDelivery(cli.config(PHOTODIODES, settings));
        } catch (InputException | JobException e) {
            return e.getMessage();
        }
    }

    @Test
    void theHostNameIsCheckedAndAClientCertificateIsShown() throws Exception {
        shell("""
    new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
    $new -subj /CN=authority -keyout ca.key -out ca.pem
    signed="$new -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE"
    $signed -subj /CN=broker -addext subjectAltName=DNS:localhost -keyout broker.key -out broker.pem
    $signed -subj /CN=device -keyout device.key -out device.pem
    openssl ec -in device.key -out sec1.key
                openssl ecparam -name prime256v1 | cat - sec1.key > with-parameters.key
                openssl ec -in device.key -aes128 -passout pass:secret -out locked.key
                openssl genrsa -traditional -out pkcs1.key 2048
                openssl req -x509 -key pkcs1.key -days 2 -CA ca.pem -CAkey ca.key -subj /CN=rsa -out rsa.pem
    """);
        try (Mosquitto broker = new Mosquitto(
                folder,
                "allow_anonymous true",
                "require_certificate true",
                "cafile " + file("ca.pem"),
                "certfile " + file("broker.pem"),
                "keyfile " + file("broker.key"))) {
            String named = "mqtt.broker=ssl://localhost:" + broker.port;
            String authority = "mqtt.ca_file=" + file("ca.pem");
            String certificate = "mqtt.cert_file=" + file("device.pem");
            String key = "mqtt.key_file=" + file("device.key");
            assertThat(check(named, authority, certificate, key)).contains("passed back");
            assertThat(check("mqtt.broker=ssl://127.0.0.1:" + broker.port, authority, certificate, key))
                    .contains("certificate that is not accepted");
            assertThat(check(named, certificate, key)).contains("certificate that is not accepted");
            assertThat(check(named, authority)).contains("mqtt.cert_file");
            assertThat(check(named, authority, certificate, "mqtt.key_file=" + file("with-parameters.key")))
                    .contains("passed back");
            assertThat(check(
                            named,
                            authority,
                            "mqtt.cert_file=" + file("rsa.pem"),
                            "mqtt.key_file=" + file("pkcs1.key")))
                    .contains("passed back");
            assertThat(check(named, authority, certificate, "mqtt.key_file=" + file("locked.key")))
                    .contains("passphrase", "openssl pkcs8");
        }
    }

    @Test
    void aPasswordComesFromACredentialAndResultsThatAnAclDiscardsAreKept() throws Exception {
        shell(
                "mosquitto_passwd -b -c passwords lab hunter2; printf '\\357\\273\\277hunter2\\r\\n' > mqtt-password; echo hunter3 > wrong; printf 'user lab\\ntopic specklet/+/status\\n' > acl");
        try (Mosquitto broker =
                new Mosquitto(folder, "password_file " + file("passwords"), "acl_file " + file("acl"))) {
            assertThat(check("mqtt.broker=" + broker.uri(), "mqtt.username=lab", "mqtt.password_file=" + file("wrong")))
                    .contains("refused the login")
                    .doesNotContain("hunter");
            ProcessBuilder run = cli.process(
                            List.of(),
                            "run",
                            "--config",
                            PHOTODIODES,
                            Cli.set("mqtt.broker=" + broker.uri(), "mqtt.username=lab"),
                            "--model",
                            Digits.model(),
                            "--inputs",
                            Digits.test())
                    .redirectErrorStream(true);
            run.environment().put("CREDENTIALS_DIRECTORY", folder.toString());
            assertThat(new String(run.start().getInputStream().readAllBytes(), UTF_8))
                    .contains("Allow it in the broker's ACL", "100 results wait in the outbox")
                    .doesNotContain("hunter");
        }
    }
}
