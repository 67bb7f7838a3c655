package org.specklet.mqtt;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import org.eclipse.paho.client.mqttv3.MqttException;

/** Says why a broker cannot be used, and what to check. */
final class BrokerAdvice {
    private BrokerAdvice() {}

    /** A failure whose cause is known. The text follows "The broker at ...". */
    static final class Refusal extends IOException {
        Refusal(String message) {
            super(message);
        }
    }

    static String explain(Broker broker, Throwable failure) {
        return "The broker at " + broker + " " + cause(broker, failure) + ".";
    }

    private static String cause(Broker broker, Throwable failure) {
        Throwable root = failure;
        boolean certificate = false;
        while (root.getCause() != null) {
            root = root.getCause();
            certificate |= root instanceof CertificateException;
        }
        if (root instanceof Refusal) {
            return String.valueOf(root.getMessage());
        }
        if (certificate && broker.host().contains("_")) {
            return "has an underscore in its host name, which TLS does not allow. Give it a name of letters, digits"
                    + " and hyphens, in its certificate and in mqtt.broker";
        }
        if (certificate) {
            return "has a certificate that is not accepted (" + root.getMessage()
                    + "). It must name the host in mqtt.broker, be signed by mqtt.ca_file, and be valid by this device's clock";
        }
        if (root instanceof UnknownHostException) {
            return "has a host name that is not known. Check mqtt.broker and the network";
        }
        int code = root instanceof MqttException paho ? paho.getReasonCode() : -1;
        if (code == MqttException.REASON_CODE_FAILED_AUTHENTICATION
                || code == MqttException.REASON_CODE_NOT_AUTHORIZED) {
            return broker.username() != null && broker.password() == null
                    ? "refused the login, for which no password was found. Set mqtt.password_file; a systemd credential"
                            + " reaches only the service"
                    : "refused the login. Check mqtt.username and mqtt.password_file";
        }
        if (code == MqttException.REASON_CODE_INVALID_CLIENT_ID) {
            return "answered \"identifier rejected\", as mosquitto does for a keep-alive over its max_keepalive. Lower"
                    + " mqtt.keep_alive_seconds, or else set a mqtt.client_id that the broker allows";
        }
        if (root instanceof SocketTimeoutException || code == MqttException.REASON_CODE_CLIENT_TIMEOUT) {
            return "does not answer";
        }
        if (root instanceof ConnectException || root instanceof NoRouteToHostException) {
            return "is out of reach (" + root.getMessage() + ")";
        }
        return "closed the connection" + (root.getMessage() == null ? "" : " (" + root.getMessage() + ")")
                + (broker.tls() == null
                        ? ". If it keeps doing so, check that no other device has this device.id, and whether it needs ssl://"
                        : ". If it keeps doing so, check that it speaks TLS on this port, and whether it needs mqtt.cert_file");
    }
}
