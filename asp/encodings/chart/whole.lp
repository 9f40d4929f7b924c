% Nothing but a complete analysis: one fragment over all the words. This is far quicker than fragments.lp,
% since only the items that could be part of such a fragment are ever given to the solver.

#defined extra_fragment/1. #defined relaxed/0. #defined never_whole/1.

only_complete.
skippable(Position) :- passable(Position).

% Only the later piece of a discontinuous word can lie outside the fragment.
1 { fragment(phrase(Kind,head(Source,From,To),Start,End)) :
    phrase(Kind,head(Source,From,To),Start,End), not literal(Source), not never_whole(Kind),
    follows(loose,0,Start), follows(loose,End,Length) } 1 :- length(Length).

% Under the switch in violations.lp, broken constraints are the point.
:- incomplete, not relaxed.
