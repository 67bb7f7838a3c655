package org.specklet.mqtt;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.specklet.core.InputException;

/** TLS from PEM files. */
public final class Tls {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END");
    private static final Pattern KEY =
            Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]*)-----END");
    private static final byte DER_SEQUENCE = 0x30;
    private static final byte DER_OCTETS = 0x04;

    private static final byte[] PKCS8_VERSION = {0x02, 0x01, 0x00};
    private static final char[] NO_PASSWORD = {};

    private Tls() {}

    /** Without {@code authorities}, the system's are trusted. Without {@code key}, it is sought in {@code certificate}. */
    public static SSLContext context(@Nullable Path authorities, @Nullable Path certificate, @Nullable Path key) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    certificate == null ? null : identity(certificate, requireNonNullElse(key, certificate)),
                    authorities == null ? null : trust(authorities),
                    null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new InputException(
                    "The TLS files cannot be used (" + e.getMessage()
                            + "). Check mqtt.ca_file, cert_file and key_file.",
                    e);
        }
    }

    private static TrustManager[] trust(Path file) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate certificate : certificates(file)) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    private static KeyManager[] identity(Path certificateFile, Path keyFile)
            throws GeneralSecurityException, IOException {
        List<Certificate> chain = certificates(certificateFile);
        Matcher pem = KEY.matcher(text(keyFile));
        if (!pem.find()) {
            throw new InputException(keyFile
                    + ": holds no PEM key, or one with a passphrase. Convert it with `openssl pkcs8 -topk8 -nocrypt -in "
                    + keyFile + " -out device-pkcs8.key`.");
        }
        PrivateKey key;
        try {
            PublicKey publicKey = chain.get(0).getPublicKey();
            byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
            key = KeyFactory.getInstance(publicKey.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(pem.group(1) == null ? der : toPkcs8(der, publicKey)));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new InputException(
                    keyFile + ": is damaged, or is not the key of " + certificateFile + ". Name the right one.", e);
        }
        KeyStore store = emptyStore();
        store.setKeyEntry("device", key, NO_PASSWORD, chain.toArray(Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, NO_PASSWORD);
        return factory.getKeyManagers();
    }

    /**
     * The JDK reads only PKCS#8, which is a PKCS#1 or SEC 1 key behind the name of its algorithm. The public key starts
     * with that same name. A library for this would be larger than the rest of the device's package.
     */
    private static byte[] toPkcs8(byte[] bareKey, PublicKey publicKey) {
        byte[] info = publicKey.getEncoded();
        int nameStart = 2 + (info[1] < 0 ? info[1] & 0x7F : 0);
        byte[] name = Arrays.copyOfRange(info, nameStart, nameStart + 2 + info[nameStart + 1]);
        return der(DER_SEQUENCE, PKCS8_VERSION, name, der(DER_OCTETS, bareKey));
    }

    private static byte[] der(byte tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(content::writeBytes);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        int length = content.size();
        if (length >= 0x80) {
            int lengthBytes = length > 0xFF ? 2 : 1;
            out.write(0x80 | lengthBytes);
            if (lengthBytes == 2) {
                out.write(length >> Byte.SIZE);
            }
        }
        out.write(length);
        out.writeBytes(content.toByteArray());
        return out.toByteArray();
    }

    private static List<Certificate> certificates(Path file) {
        List<Certificate> certificates = new ArrayList<>();
        try {
            for (Matcher pem = CERTIFICATE.matcher(text(file)); pem.find(); ) {
                certificates.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(pem.group(1)))));
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new InputException(file + ": holds a damaged certificate. Copy it again.", e);
        }
        if (certificates.isEmpty()) {
            throw new InputException(
                    file + ": holds no PEM certificate. It should have a line -----BEGIN CERTIFICATE-----.");
        }
        return certificates;
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static String text(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }
}
