% One fragment, over every word that cannot be skipped. This is far quicker than fragments.lp,
% since only the items that could be part of such a fragment are ever given to the solver.

#defined extra_fragment/1. #defined never_whole/1.

skippable(Position) :- passable(Position).

1 { fragment(phrase(Kind,head(Source,From,To),Start,End)) :
    phrase(Kind,head(Source,From,To),Start,End), not literal(Source), not never_whole(Kind),
    follows(loose,0,Start), follows(loose,End,Length) } 1 :- length(Length).
