package org.specklet.app.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.specklet.app.fakes.FakeBench;
import org.specklet.app.fakes.FakeHealers;
import org.specklet.app.fakes.ModelsInMemory;
import org.specklet.app.fakes.Policies;
import org.specklet.core.model.Model;
import org.specklet.core.model.Validation;

class HealingTest {
    private final FakeBench bench = new FakeBench(false);
    private final Model original = bench.model();
    private final FakeHealers healers = new FakeHealers();
    private final ModelsInMemory store = new ModelsInMemory(original);
    private final Healing healing = new Healing(bench, store, healers, Policies.standard(true), true);

    @BeforeEach
    void lightTheBench() {
        bench.lit = true;
    }

    @Test
    void aHealedModelHasMatchedItsProbesAndPassedItsTrial() {
        bench.driftTo(0.5);
        Healing.Outcome outcome = healing.answerDrift(original);

        assertThat(outcome.model().id()).isNotEqualTo(original.id());
        assertThat(outcome.match().fieldCorrelation()).isGreaterThan(0.99f);
        assertThat(outcome.tried()).isTrue();
    }

    @Test
    void aModelOfObjectsClaimsNoTrial() {
        FakeBench belt = new FakeBench(true);
        Model model = belt.model();
        belt.lit = true;

        assertThat(new Healing(belt, new ModelsInMemory(model), healers, Policies.standard(true), true)
                        .heal(model)
                        .tried())
                .isFalse();
    }

    @Test
    void aModelThatMislabelsItsOwnRowsIsRefused() {
        healers.names = List.of("b", "a");
        assertThatThrownBy(() -> healing.heal(original)).hasMessageContaining("labels only 0 of 16");
    }

    @Test
    void aSpeckleThatRunsAwayFromTheCalibrationIsRefused() {
        AtomicInteger reads = new AtomicInteger();
        bench.afterEachRead = () -> bench.driftTo(reads.incrementAndGet() == 2 ? 0.5 : 1);
        assertThatThrownBy(() -> healing.heal(original)).hasMessageContaining("steady the bench");
    }

    @Test
    void whenTheSpeckleIsAsItWasTheChosenModelReturnsWithNoCalibration() {
        assertThat(healing.answerDrift(bench.model()).model()).isSameAs(original);
        assertThat(healers.healings).hasValue(0);
    }

    @Test
    void driftThatCannotBeHealedSaysWhy() {
        bench.driftTo(0.5);
        assertThatThrownBy(
                        () -> new Healing(bench, store, healers, Policies.standard(false), true).answerDrift(original))
                .hasMessageContaining("drift.heal is false");
        healers.healable = false;
        assertThatThrownBy(() -> healing.answerDrift(original)).hasMessageContaining("Record and train it again");
    }

    @Test
    void aStaleCandidateIsHealedBeforeItIsInstalledAndCanBeRolledBack() {
        assertThatThrownBy(() -> healing.rollBack(original, model -> {})).hasMessageContaining("no earlier model");
        Model candidate = bench.model();
        bench.driftTo(0.5);
        Model active = bench.model();

        Model installed = healing.install(candidate, active).model();
        assertThat(installed).isNotSameAs(candidate).isSameAs(store.base());
        assertThat(healing.rollBack(installed, model -> {}).model()).isSameAs(active);
    }

    @Test
    void aCancelledInstallStoresNothing() {
        Model candidate = bench.model();
        bench.afterEachRead = healing::cancel;

        assertThatThrownBy(() -> healing.install(candidate, original)).hasMessageContaining("stopping");
        assertThat(store.base()).isSameAs(original);
    }

    private static Model scoring(Model model, int rightOf100) {
        Validation validation = new Validation(100, rightOf100, 0, List.of(), new int[0], List.of());
        return new Model(model.bench(), model.plan(), model.network(), model.recipe(), model.probes(), validation);
    }

    @Test
    void aHealedModelThatValidatesWorseIsRetrainedAndOneThatStaysFarWorseIsRefused() {
        Model base = scoring(original, 95);
        Healing strict = new Healing(bench, new ModelsInMemory(base), healers, Policies.standard(true), true);

        healers.finish = model -> scoring(model, 92);
        assertThat(strict.heal(base).weak()).isTrue();

        healers.finish = model -> scoring(model, 70);
        assertThatThrownBy(() -> strict.heal(base)).hasMessageContaining("25 points less accurate");
    }

    @Test
    void aModelWithNoProbesThatIsNotHealedGetsItsOwnAndMustPassItsTrial() {
        Model bare = new Model(original.bench(), original.plan(), original.network(), original.recipe(), null, null);
        healers.healable = false;

        for (boolean heal : List.of(true, false)) {
            Healing.Outcome outcome = new Healing(
                            bench, new ModelsInMemory(bare), healers, Policies.standard(heal), true)
                    .answerDrift(bare);
            assertThat(outcome.model().id()).isEqualTo(bare.id());
            assertThat(outcome.match().fieldCorrelation()).isGreaterThan(0.99f);
            assertThat(outcome.tried()).isTrue();
        }
    }
}
