package org.specklet.endtoend;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("org.specklet");

    /** From the top down. A part may use those on lower lines, and none on its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("benchmarks"),
            List.of("station"),
            List.of("cli"),
            List.of("app.session"),
            List.of("app.publish", "app.page", "app.gate"),
            List.of("app.device"),
            List.of("app.drift"),
            List.of("app.rig", "app.input"),
            List.of("app.state"),
            List.of("app.config"),
            List.of("trainer", "formats", "mqtt", "gpio", "adc", "modulator", "camera", "simulator"),
            List.of("core"));

    private static String tree(String part) {
        return "org.specklet." + part + "..";
    }

    @Test
    void aPartUsesOnlyThoseBelowIt() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            for (String part : LAYERS.get(layer)) {
                String[] forbidden = LAYERS.subList(0, layer + 1).stream()
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(part))
                        .map(ArchitectureTest::tree)
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(tree(part))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .check(SOURCE);
            }
        }
    }

    @Test
    void everyPackageHasItsPlaceInTheLayers() {
        assertThat(SOURCE)
                .extracting(JavaClass::getName)
                .allMatch(name -> LAYERS.stream()
                        .flatMap(List::stream)
                        .anyMatch(part -> name.startsWith("org.specklet." + part + ".")));
    }

    @Test
    void noPackagesFormACycle() {
        SlicesRuleDefinition.slices()
                .matching("org.specklet.(**)")
                .should()
                .beFreeOfCycles()
                .check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({"org.specklet.trainer..", "org.specklet.formats..", "picocli..", "io.moquette..", "io.netty.."})
    void theRuntimeDoesWithout(String used) {
        noClasses()
                .that()
                .resideInAPackage(tree("app"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(SOURCE);
    }

    @Test
    void theRuntimeReachesTheSimulatorOnlyThroughTheRig() {
        noClasses()
                .that()
                .resideInAPackage(tree("app"))
                .and()
                .resideOutsideOfPackage(tree("app.rig"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(tree("simulator"))
                .check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({
        "com.pi4j.., org.specklet.gpio.pi",
        "org.eclipse.paho.., org.specklet.mqtt..",
        "io.moquette.., org.specklet.station.demo",
        "org.specklet.gpio.pi, org.specklet.app.rig..",
        "org.specklet.simulator.chips, org.specklet.app.rig.."
    })
    void onlyOnePackageKnowsEach(String used, String user) {
        noClasses()
                .that()
                .resideOutsideOfPackages(used, user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(SOURCE);
    }

    @Test
    void everyPackageSaysWhatItIsFor() throws IOException {
        try (Stream<Path> sources =
                Files.find(Cli.ROOT, 12, (file, attributes) -> file.toString().matches(".*/src/main/java/.*[.]java"))) {
            assertThat(sources.map(Path::getParent).distinct())
                    .allSatisfy(folder -> assertThat(folder.resolve("package-info.java"))
                            .content()
                            .startsWith("/**"));
        }
    }
}
