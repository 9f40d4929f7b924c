% A learner believes that the utterance is true of the scene, and wants as much of it explained as can be.

trusting.

:- false(_).
:- site(Site,_), Site = head(_,_,_), not refers(Site,_).
cost(scene,Price,relation(Holder,Role,Filler)) :-
    relation(Holder,Role,Filler), not explained(Holder,Role,Filler), scene_price(unexplained,Price).
