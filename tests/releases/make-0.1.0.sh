#!/bin/sh
# Makes home-0.1.0.tar.xz in the current folder, which must be empty. `treille` must be that of
# commit 7a7026f: the archive stands for what users of 0.1.0 have on disk, so never remake it with
# a later one.
set -e
mkdir treille-home
cat > treille-home/treille.toml <<'END'
format = 1

[senses]
threshold = 0.6

[artifacts.furniture]
seeds = ["table", "chaise", "lit"]
END
treille build --sample
treille review accept class arroser fill-9.8 --note "arroser le jardin d'eau"
treille review reject class casser break-45.1 --note 'a "trial", with its constructions'
treille review add class céder give-13.1 --note "céder qqch à qqn"
treille review accept construction remplir spray-9.7:SUJ:NP,OBJ:NP:Theme,Destination --note "l'eau remplit le seau"
treille review accept nominalization dormir sommeil --note "suppletive"
treille review add nominalization ranger "mise en ordre" --note "=a compound; new"
treille review reject sense voiture 01930874-v --note "not a verb"
treille review accept sense "se briser" 00334996-v --note "le vase s'est brisé"
treille review reject artifact "boîte à outils" container --note "a tool kit"
treille show donner > /dev/null  # the build now holds those decisions, but not the next
treille review add artifact cabas container --note "un cabas de légumes"
rm treille-home/cache/digests.json  # it names the files of this machine
find treille-home/builds -mindepth 1 -maxdepth 1 ! -name "$(cat treille-home/current)" -exec rm -r {} +
XZ_OPT=-9e tar --create --xz --sort=name --owner=0 --group=0 --numeric-owner --file home-0.1.0.tar.xz treille-home
